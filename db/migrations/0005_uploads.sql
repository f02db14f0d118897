CREATE TABLE "live_claims" (
	"kind" text NOT NULL,
	"key_id" integer NOT NULL,
	"row_id" text NOT NULL,
	"slot" text NOT NULL,
	"how" text NOT NULL,
	"claim" text NOT NULL,
	"at" timestamp with time zone NOT NULL,
	CONSTRAINT "live_claims_key_id_row_id_kind_slot_pk" PRIMARY KEY("key_id","row_id","kind","slot")
);
--> statement-breakpoint
CREATE TABLE "upload_refusals" (
	"upload_id" integer NOT NULL,
	"place" integer NOT NULL,
	"location" text NOT NULL,
	"field" text,
	"message" text NOT NULL,
	"cells" text NOT NULL,
	CONSTRAINT "upload_refusals_upload_id_place_pk" PRIMARY KEY("upload_id","place")
);
--> statement-breakpoint
CREATE TABLE "upload_rows" (
	"upload_id" integer NOT NULL,
	"place" integer NOT NULL,
	"print" bigint,
	"held" boolean NOT NULL,
	"refused" boolean NOT NULL,
	"row_id" text NOT NULL,
	"evidence" text,
	"record" text NOT NULL,
	CONSTRAINT "upload_rows_upload_id_place_pk" PRIMARY KEY("upload_id","place")
);
--> statement-breakpoint
CREATE TABLE "uploads" (
	"id" serial PRIMARY KEY NOT NULL,
	"kind" text NOT NULL,
	"name" text NOT NULL,
	"digest" text NOT NULL,
	"key_id" integer NOT NULL,
	"sender" text NOT NULL,
	"token" text,
	"reading" jsonb NOT NULL,
	"separate" boolean DEFAULT false NOT NULL,
	"received" integer DEFAULT 0 NOT NULL,
	"accepted" integer DEFAULT 0 NOT NULL,
	"updated" integer DEFAULT 0 NOT NULL,
	"duplicates" integer DEFAULT 0 NOT NULL,
	"refused" integer DEFAULT 0 NOT NULL,
	"conflicts" integer DEFAULT 0 NOT NULL,
	"overlaps" jsonb DEFAULT '[]'::jsonb NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"finished_at" timestamp with time zone,
	"withdrawn_at" timestamp with time zone,
	"withdrawn_by" text,
	"replaced_by" integer
);
--> statement-breakpoint
ALTER TABLE "upload_refusals" ADD CONSTRAINT "upload_refusals_upload_id_uploads_id_fk" FOREIGN KEY ("upload_id") REFERENCES "public"."uploads"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "uploads" ADD CONSTRAINT "uploads_key_id_keys_id_fk" FOREIGN KEY ("key_id") REFERENCES "public"."keys"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "upload_rows_row_id" ON "upload_rows" USING btree (hashtext(row_id));--> statement-breakpoint
CREATE INDEX "upload_rows_print_index" ON "upload_rows" USING btree ("print") WHERE print is not null;--> statement-breakpoint
CREATE INDEX "upload_rows_evidence_index" ON "upload_rows" USING btree ("evidence") WHERE evidence is not null;--> statement-breakpoint
CREATE INDEX "uploads_digest_index" ON "uploads" USING btree ("digest");--> statement-breakpoint
CREATE INDEX "uploads_key_id_index" ON "uploads" USING btree ("key_id");