CREATE TABLE "proven_versions" (
	"deployment_id" integer NOT NULL,
	"version_id" integer NOT NULL,
	CONSTRAINT "proven_versions_deployment_id_version_id_pk" PRIMARY KEY("deployment_id","version_id")
);
--> statement-breakpoint
CREATE TABLE "rollouts" (
	"id" serial PRIMARY KEY NOT NULL,
	"deployment_id" integer NOT NULL,
	"version_id" integer NOT NULL,
	"against_id" integer NOT NULL,
	"share" double precision NOT NULL,
	"state" text DEFAULT 'running' NOT NULL,
	"started_at" timestamp with time zone NOT NULL,
	"due_at" timestamp with time zone NOT NULL,
	"asked_at" timestamp with time zone,
	"closed_at" timestamp with time zone,
	"decided_by" text,
	"reason" text,
	"released_at" timestamp with time zone,
	"evidence" jsonb,
	"evidence_revision" bigint
);
--> statement-breakpoint
ALTER TABLE "deployments" ADD COLUMN "staging_revision" integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "proven_versions" ADD CONSTRAINT "proven_versions_deployment_id_deployments_id_fk" FOREIGN KEY ("deployment_id") REFERENCES "public"."deployments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "proven_versions" ADD CONSTRAINT "proven_versions_version_id_skill_versions_id_fk" FOREIGN KEY ("version_id") REFERENCES "public"."skill_versions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rollouts" ADD CONSTRAINT "rollouts_deployment_id_deployments_id_fk" FOREIGN KEY ("deployment_id") REFERENCES "public"."deployments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rollouts" ADD CONSTRAINT "rollouts_version_id_skill_versions_id_fk" FOREIGN KEY ("version_id") REFERENCES "public"."skill_versions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "rollouts" ADD CONSTRAINT "rollouts_against_id_skill_versions_id_fk" FOREIGN KEY ("against_id") REFERENCES "public"."skill_versions"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "rollouts_running" ON "rollouts" USING btree ("deployment_id","against_id") WHERE state = 'running';--> statement-breakpoint
CREATE INDEX "rollouts_deployment_id_index" ON "rollouts" USING btree ("deployment_id");--> statement-breakpoint
CREATE INDEX "rollouts_version_id_index" ON "rollouts" USING btree ("version_id");