CREATE TABLE "task_standings" (
	"skill_id" integer NOT NULL,
	"task_digest" text NOT NULL,
	"task" text NOT NULL,
	"edition" text,
	"withdrawn" boolean DEFAULT false NOT NULL,
	CONSTRAINT "task_standings_skill_id_task_digest_pk" PRIMARY KEY("skill_id","task_digest")
);
--> statement-breakpoint
ALTER TABLE "evaluations" ADD COLUMN "broken_steps" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "evaluations" ADD COLUMN "withdrawn_at" timestamp with time zone;--> statement-breakpoint
ALTER TABLE "trials" ADD COLUMN "edition" text;--> statement-breakpoint
ALTER TABLE "task_standings" ADD CONSTRAINT "task_standings_skill_id_skills_id_fk" FOREIGN KEY ("skill_id") REFERENCES "public"."skills"("id") ON DELETE no action ON UPDATE no action;