import type { Stretch } from './stretch.js';

/** How many times over a stretch may be drawn ahead of its bends, or a walk beside a long fence would take n². */
const MOST_REDRAWS = 8;

/**
 * Pulls a stretch of so many steps tight, like a string. From each bend it tries the line to the end. Whatever
 * blocks that has a corner on the walk's side, so it tries again past the corner, to where that line meets the
 * walk. The first clear line is drawn, and the next bend is at its corner. The walk is legal all the while.
 */
export function pullTaut(stretch: Stretch, length: number): void {
  const { aside } = stretch;
  for (let bend = 0, spare = MOST_REDRAWS * length; bend < length - 1;) {
    let to = length;
    let cornerAt = length;
    let corner = aside[length];
    let side = 0;
    for (let blocked: number; (blocked = stretch.drawLine(bend, to, side === 0 ? bend : cornerAt - 1)) > 0;) {
      // The line's step is not the walk's own, so they differ at one end of it.
      cornerAt = aside[blocked] === stretch.blockedTo ? blocked - 1 : blocked;
      const line = cornerAt === blocked ? stretch.blockedTo : stretch.blockedFrom;
      side = aside[cornerAt] > line ? 1 : -1;
      corner = aside[cornerAt];
      while (corner - side !== line && stretch.isEven(cornerAt, corner - side)) corner -= side;
      const run = cornerAt - bend;
      const rise = corner - aside[bend];
      let meets = cornerAt;
      while (
        meets + 1 < to &&
        side * ((aside[meets + 1] - aside[bend]) * run - rise * (meets + 1 - bend)) >= 0
      )
        meets++;
      to = meets;
    }
    if (side * (aside[cornerAt] - corner) > 0) to = tuckIn(stretch, bend, cornerAt, corner, to);
    while (cornerAt < to && hugsWall(stretch, cornerAt, side)) cornerAt++;
    spare -= to - cornerAt;
    bend = spare < 0 ? to : cornerAt;
  }
}

/** A line that meets the walk steeply may pass wide of its corner. Draws two that touch it, and says where they end. */
function tuckIn(stretch: Stretch, from: number, cornerAt: number, corner: number, to: number): number {
  const { aside, fan } = stretch;
  const isInFan = (steps: number, turns: number): boolean =>
    turns <= steps && turns >= (fan.minus < 0 ? 0 : -steps);
  let end = to;
  while (!isInFan(end - cornerAt, aside[end] - corner)) end++;
  const wide = aside.slice(from, cornerAt + 1);
  aside[cornerAt] = corner;
  if (stretch.drawLine(from, cornerAt) === 0 && stretch.drawLine(cornerAt, end) === 0) return end;
  aside.set(wide, from);
  return to;
}

/** Whether the walk's next step could not be taken one cell further in. */
function hugsWall(stretch: Stretch, at: number, side: number): boolean {
  const { aside } = stretch;
  const inner = stretch.cellAt(at, aside[at] - side);
  return (
    inner < 0 ||
    !stretch.isEven(at + 1, aside[at + 1] - side) ||
    stretch.step(inner, stretch.directionAt(at)) < 0
  );
}
