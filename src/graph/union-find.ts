/** Sets of the numbers from 0 up, which can be joined. The root of a set is its least member. */
export class UnionFind {
  private readonly parents: number[] = [];
  private count = 0;

  /** Starts again, with each number below `count` in a set of its own. */
  reset(count: number): void {
    this.count = count;
    for (let member = 0; member < count; member++) this.parents[member] = member;
  }

  rootOf(member: number): number {
    const { parents } = this;
    while (parents[member] !== member) {
      parents[member] = parents[parents[member]];
      member = parents[member];
    }
    return member;
  }

  join(a: number, b: number): void {
    const rootA = this.rootOf(a);
    const rootB = this.rootOf(b);
    if (rootA < rootB) this.parents[rootB] = rootA;
    else this.parents[rootA] = rootB;
  }

  /** Numbers the sets from 0, writes each member's number to `out`, and returns how many sets there are. */
  number(out: number[]): number {
    let sets = 0;
    for (let member = 0; member < this.count; member++) {
      const parent = this.parents[member];
      out[member] = parent === member ? sets++ : out[parent];
    }
    return sets;
  }
}
