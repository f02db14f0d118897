CREATE TABLE "saved_matches" (
	"deployment_id" integer PRIMARY KEY NOT NULL,
	"edition" text NOT NULL,
	"day" integer NOT NULL,
	"digests" text NOT NULL,
	"entries" "bytea" NOT NULL,
	"stamps" "bytea" NOT NULL
);
--> statement-breakpoint
ALTER TABLE "saved_matches" ADD CONSTRAINT "saved_matches_deployment_id_deployments_id_fk" FOREIGN KEY ("deployment_id") REFERENCES "public"."deployments"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE saved_matches SET UNLOGGED;
