CREATE TABLE "machines" (
	"id" text PRIMARY KEY NOT NULL,
	"key_id" integer NOT NULL,
	"agent" text NOT NULL,
	"connected_at" timestamp with time zone DEFAULT now() NOT NULL,
	"last_seen_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "daily_deciders" (
	"skill_id" integer NOT NULL,
	"day" integer NOT NULL,
	"runs" integer NOT NULL,
	"passes" integer NOT NULL,
	"decided_by" text NOT NULL,
	"source" text NOT NULL,
	"model" text NOT NULL,
	"version" text NOT NULL,
	CONSTRAINT "daily_deciders_pk" PRIMARY KEY("skill_id","day","decided_by","source","model","version")
);
--> statement-breakpoint
CREATE TABLE "failed_loads" (
	"key_id" integer NOT NULL,
	"id" text NOT NULL,
	"skill_id" integer NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "failed_loads_key_id_id_pk" PRIMARY KEY("key_id","id")
);
--> statement-breakpoint
ALTER TABLE "daily_runs" ADD COLUMN "inherited_sum" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "daily_runs" ADD COLUMN "interrupted" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "executions" ADD COLUMN "machine" text;--> statement-breakpoint
ALTER TABLE "executions" ADD COLUMN "invoked_by" text;--> statement-breakpoint
ALTER TABLE "executions" ADD COLUMN "inherited_tokens" bigint;--> statement-breakpoint
ALTER TABLE "executions" ADD COLUMN "decided_by" text;--> statement-breakpoint
ALTER TABLE "executions" ADD COLUMN "asked" text;--> statement-breakpoint
ALTER TABLE "executions" ADD COLUMN "interrupted" boolean;--> statement-breakpoint
ALTER TABLE "machines" ADD CONSTRAINT "machines_key_id_keys_id_fk" FOREIGN KEY ("key_id") REFERENCES "public"."keys"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "failed_loads" ADD CONSTRAINT "failed_loads_key_id_keys_id_fk" FOREIGN KEY ("key_id") REFERENCES "public"."keys"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "failed_loads" ADD CONSTRAINT "failed_loads_skill_id_skills_id_fk" FOREIGN KEY ("skill_id") REFERENCES "public"."skills"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "machines_key_id_index" ON "machines" USING btree ("key_id");--> statement-breakpoint
CREATE INDEX "failed_loads_skill_id_at_index" ON "failed_loads" USING btree ("skill_id","at");--> statement-breakpoint
CREATE INDEX "executions_machine_at_index" ON "executions" USING btree ("machine","at") WHERE machine is not null;--> statement-breakpoint
CREATE INDEX "executions_asked" ON "executions" USING btree ("at") WHERE asked is not null;--> statement-breakpoint
-- From the raw runs, which already hold what is still queued. Changes queued before now name no decider, so none counts twice.
INSERT INTO daily_deciders (skill_id, day, decided_by, source, model, version, runs, passes)
SELECT skill_id, at::date - date '1970-01-01', 'check', coalesce(source, 'agent'), coalesce(model, ''), coalesce(version, ''),
  count(*), count(*) FILTER (WHERE success)
FROM executions WHERE verified AND trusted AND success IS NOT NULL GROUP BY 1, 2, 3, 4, 5, 6;
