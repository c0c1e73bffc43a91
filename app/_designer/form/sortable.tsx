import {
  type Announcements,
  type CollisionDetection,
  DndContext,
  type KeyboardCoordinateGetter,
  KeyboardSensor,
  type Modifier,
  PointerSensor,
  useSensor,
  useSensors,
} from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable, verticalListSortingStrategy } from "@dnd-kit/sortable";
import clsx from "clsx";
import { GripVertical } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useId } from "react";

interface Props<Item> {
  label: string;
  items: Item[];
  onChange: (items: Item[]) => void;
  /** Draws an item, which includes the handle that it is moved by. */
  children: (item: Item, handle: ReactNode, index: number) => ReactNode;
}

const upAndDown: Modifier[] = [({ transform }) => ({ ...transform, x: 0 })];

// Compares top edges. The library compares centres, by which a tall item, such as a table, could not pass a short one.
const closestTop: CollisionDetection = ({ collisionRect, droppableRects }) =>
  [...droppableRects]
    .map(([id, { top }]) => ({ id, distance: Math.abs(top - collisionRect.top) }))
    .sort((left, right) => left.distance - right.distance);

const toNextTop: KeyboardCoordinateGetter = (event, { active, context: { over, droppableRects } }) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.code];
  if (!step) return undefined;
  event.preventDefault();
  const next = droppableRects.get(Number(over?.id ?? active) + step);
  return next && { x: next.left, y: next.top };
};

/** A list to order by pointer, or with Space and the arrow keys. Items are known by their place, counted from 1. */
export function Sortable<Item extends { label: string }>({ label, items, onChange, children }: Props<Item>): ReactNode {
  const t = useTranslations("formDesigner.ordering");
  const list = useId();
  const sensors = useSensors(
    useSensor(PointerSensor, { activationConstraint: { distance: 3 } }),
    useSensor(KeyboardSensor, { coordinateGetter: toNextTop, scrollBehavior: "auto" }),
  );
  const places = items.map((_, index) => index + 1);
  const announcements: Announcements = {
    onDragStart: () => t("lifted"),
    onDragOver: ({ over }) => (over ? t("over", { place: over.id, count: items.length }) : undefined),
    onDragEnd: ({ over }) => (over ? t("dropped", { place: over.id }) : t("cancelled")),
    onDragCancel: () => t("cancelled"),
  };

  return (
    <DndContext
      id={list}
      sensors={sensors}
      modifiers={upAndDown}
      collisionDetection={closestTop}
      accessibility={{ announcements, screenReaderInstructions: { draggable: t("how") }, restoreFocus: false }}
      onDragEnd={({ active, over }) => {
        if (!over || over.id === active.id) return;
        onChange(arrayMove(items, Number(active.id) - 1, Number(over.id) - 1));
        document.getElementById(`${list}-${over.id}`)?.focus();
      }}
    >
      <SortableContext items={places} strategy={verticalListSortingStrategy}>
        <ol aria-label={label}>
          {[...items.entries()].map(([index, item]) => (
            <Place key={index} list={list} place={index + 1} label={t("move", { item: item.label })}>
              {(handle) => children(item, handle, index)}
            </Place>
          ))}
        </ol>
      </SortableContext>
    </DndContext>
  );
}

interface PlaceProps {
  list: string;
  place: number;
  label: string;
  children: (handle: ReactNode) => ReactNode;
}

function Place({ list, place, label, children }: PlaceProps): ReactNode {
  const sortable = useSortable({ id: place });
  const { transform, transition, isDragging, isSorting } = sortable;
  return (
    <li
      ref={sortable.setNodeRef}
      className={clsx("rounded-md", isDragging && "relative z-10 bg-raised shadow-float")}
      style={isSorting ? { transform: `translateY(${transform?.y ?? 0}px)`, transition } : undefined}
    >
      {children(
        <button
          ref={sortable.setActivatorNodeRef}
          {...sortable.attributes}
          {...sortable.listeners}
          id={`${list}-${place}`}
          type="button"
          aria-label={label}
          aria-roledescription={undefined}
          className="grid h-8 w-6 shrink-0 cursor-grab! touch-none place-items-center rounded text-muted -outline-offset-2 hover:text-ink"
        >
          <GripVertical />
        </button>,
      )}
    </li>
  );
}
