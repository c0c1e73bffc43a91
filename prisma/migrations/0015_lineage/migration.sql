CREATE TABLE "lineage" (
    "id" INTEGER NOT NULL DEFAULT 1,
    "recorded" TEXT,

    CONSTRAINT "lineage_pkey" PRIMARY KEY ("id")
);

INSERT INTO lineage DEFAULT VALUES;
