CREATE TABLE "inventories" (
	"digest" text PRIMARY KEY NOT NULL,
	"skills" jsonb NOT NULL
);
--> statement-breakpoint
ALTER TABLE "machines" ADD COLUMN "deployment_id" integer;--> statement-breakpoint
ALTER TABLE "machines" ADD COLUMN "synced" text;--> statement-breakpoint
ALTER TABLE "machines" ADD COLUMN "own" text;--> statement-breakpoint
ALTER TABLE "machines" ADD CONSTRAINT "machines_deployment_id_deployments_id_fk" FOREIGN KEY ("deployment_id") REFERENCES "public"."deployments"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "machines" ADD CONSTRAINT "machines_synced_inventories_digest_fk" FOREIGN KEY ("synced") REFERENCES "public"."inventories"("digest") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "machines" ADD CONSTRAINT "machines_own_inventories_digest_fk" FOREIGN KEY ("own") REFERENCES "public"."inventories"("digest") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "skill_versions_digest_index" ON "skill_versions" USING btree ("digest");