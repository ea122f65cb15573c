/** A list that keeps its memory when it is emptied, so that a step of a horde makes no garbage. */
export class List<T> {
  readonly items: T[] = [];
  length = 0;

  push(item: T): void {
    this.items[this.length++] = item;
  }
}
