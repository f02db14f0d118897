CREATE TABLE "proposals" (
	"evaluation_id" integer PRIMARY KEY NOT NULL,
	"summary" text NOT NULL,
	"proven_at" timestamp with time zone DEFAULT now() NOT NULL,
	"decision" text,
	"decided_by" text,
	"reason" text,
	"version_id" integer
);
--> statement-breakpoint
ALTER TABLE "skill_versions" ADD COLUMN "edited_by_model" text;--> statement-breakpoint
ALTER TABLE "evaluations" ADD COLUMN "kind" text DEFAULT 'delta' NOT NULL;--> statement-breakpoint
ALTER TABLE "evaluations" ADD COLUMN "brief" jsonb;--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "proposals_evaluation_id_evaluations_id_fk" FOREIGN KEY ("evaluation_id") REFERENCES "public"."evaluations"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "proposals" ADD CONSTRAINT "proposals_version_id_skill_versions_id_fk" FOREIGN KEY ("version_id") REFERENCES "public"."skill_versions"("id") ON DELETE no action ON UPDATE no action;