ALTER TABLE "keys" ADD COLUMN "spare_hashes" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "keys" ADD COLUMN "maker_id" text;--> statement-breakpoint
ALTER TABLE "verifications" ADD COLUMN "created_by" text;--> statement-breakpoint
ALTER TABLE "deployments" ADD COLUMN "former_names" text[] DEFAULT '{}' NOT NULL;--> statement-breakpoint
ALTER TABLE "skills" ADD COLUMN "retired_by_curator" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "skills" ADD COLUMN "superseded" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "skills" ADD COLUMN "remapped_to" integer;--> statement-breakpoint
ALTER TABLE "trials" ADD COLUMN "bare_names" text[];--> statement-breakpoint
ALTER TABLE "keys" ADD CONSTRAINT "keys_maker_id_people_id_fk" FOREIGN KEY ("maker_id") REFERENCES "public"."people"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "skills" ADD CONSTRAINT "skills_remapped_to_skills_id_fk" FOREIGN KEY ("remapped_to") REFERENCES "public"."skills"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
WITH RECURSIVE made AS (
	SELECT keys.id, people.id AS maker FROM keys JOIN people ON people.email = keys.created_by
	UNION
	SELECT keys.id, made.maker FROM keys JOIN made ON keys.created_by LIKE 'key ' || made.id || ' (%'
)
UPDATE keys SET maker_id = made.maker FROM made WHERE keys.id = made.id AND keys.hash IS NOT NULL;--> statement-breakpoint
UPDATE skills SET retired_by_curator = true WHERE retired_at IS NOT NULL AND (
	NOT EXISTS (SELECT FROM audit_entries WHERE action = 'skill.retire' AND reason IS NOT NULL AND at = skills.retired_at)
	OR EXISTS (SELECT FROM audit_entries WHERE action = 'skill.retire' AND reason IS NULL AND subject = skills.slug AND at >= skills.retired_at)
);--> statement-breakpoint
UPDATE skills SET superseded = true WHERE merged_into IS NOT NULL
	AND (SELECT count(*) FROM skill_versions WHERE skill_id IN (skills.id, skills.merged_into)) > 1;
