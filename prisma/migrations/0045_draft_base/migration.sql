ALTER TABLE "process_design" ADD COLUMN "base_id" BIGINT;

-- An existing draft continues the version that it was last published as, or else the one that was live at its first save.
UPDATE "process_design" AS draft SET "base_id" = (
  SELECT max(id) FROM "process_define" AS published
  WHERE published.name = draft.name AND CASE
    WHEN draft.published_version IS NOT NULL THEN published.version <= draft.published_version
    ELSE published.published_at <= coalesce(
      (SELECT min(saved_at) FROM "design_snapshot" WHERE design_id = draft.id), draft.updated_at)
  END
);
