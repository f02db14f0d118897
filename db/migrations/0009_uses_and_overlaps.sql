CREATE TABLE "overlap_pairs" (
	"first_id" integer NOT NULL,
	"second_id" integer NOT NULL,
	"first_version_id" integer NOT NULL,
	"second_version_id" integer NOT NULL,
	"similarity" double precision NOT NULL,
	"kind" text NOT NULL,
	CONSTRAINT "overlap_pairs_first_id_second_id_pk" PRIMARY KEY("first_id","second_id")
);
--> statement-breakpoint
CREATE TABLE "overlap_sketches" (
	"skill_id" integer PRIMARY KEY NOT NULL,
	"version_id" integer NOT NULL,
	"compared" boolean NOT NULL,
	"sketch" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "daily_unknown" (
	"day" integer NOT NULL,
	"model" text NOT NULL,
	"source" text NOT NULL,
	"runs" integer NOT NULL,
	CONSTRAINT "daily_unknown_day_model_source_pk" PRIMARY KEY("day","model","source")
);
--> statement-breakpoint
CREATE TABLE "daily_uses" (
	"skill_id" integer NOT NULL,
	"day" integer NOT NULL,
	"runs" integer NOT NULL,
	"unknown" integer NOT NULL,
	"machine" text NOT NULL,
	"invoked_by" text NOT NULL,
	"source" text NOT NULL,
	"model" text NOT NULL,
	"version" text NOT NULL,
	CONSTRAINT "daily_uses_pk" PRIMARY KEY("skill_id","day","machine","invoked_by","source","model","version")
);
--> statement-breakpoint
CREATE INDEX "overlap_pairs_second_id_index" ON "overlap_pairs" USING btree ("second_id");--> statement-breakpoint
CREATE INDEX "overlap_sketches_uncompared" ON "overlap_sketches" USING btree ("skill_id") WHERE not compared;--> statement-breakpoint
-- From the raw runs, which already hold what is still queued. Changes queued before now add nothing to these two tables.
INSERT INTO daily_uses (skill_id, day, machine, invoked_by, source, model, version, runs, unknown)
SELECT skill_id, at::date - date '1970-01-01', coalesce(machine, ''), coalesce(invoked_by, ''), coalesce(source, 'agent'),
  coalesce(model, ''), coalesce(version, ''), count(*), count(*) - count(success)
FROM executions WHERE trusted AND (success IS NULL OR machine <> '' OR invoked_by IS NOT NULL)
GROUP BY 1, 2, 3, 4, 5, 6, 7;--> statement-breakpoint
INSERT INTO daily_unknown (day, model, source, runs)
SELECT day, model, source, sum(unknown) FROM daily_uses WHERE unknown > 0 GROUP BY 1, 2, 3;
