CREATE TABLE "trial_rollups" (
	"skill_id" integer PRIMARY KEY NOT NULL,
	"cells" text
);
--> statement-breakpoint
ALTER TABLE "trial_rollups" ADD CONSTRAINT "trial_rollups_skill_id_skills_id_fk" FOREIGN KEY ("skill_id") REFERENCES "public"."skills"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
INSERT INTO "trial_rollups" ("skill_id") SELECT id FROM skills WHERE id IN (SELECT unnest(skill_ids) FROM trials);
