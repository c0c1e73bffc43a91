ALTER TABLE "department" ADD COLUMN "former_parents" TEXT[] DEFAULT ARRAY[]::TEXT[];
