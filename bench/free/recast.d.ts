// The package's own declarations leave out file extensions, which NodeNext resolution cannot follow.
declare module 'recast-navigation' {
  type Vector = Record<'x' | 'y' | 'z', number>;
  export function init(): Promise<void>;
  export interface NavMesh {
    destroy(): void;
  }
  export class Crowd {
    constructor(navMesh: NavMesh, options: { maxAgents: number; maxAgentRadius: number });
    addAgent(at: Vector, options: object): { requestMoveTarget(to: Vector): boolean; position(): Vector };
    update(seconds: number): void;
    destroy(): void;
  }
}

declare module 'recast-navigation/generators' {
  export function generateSoloNavMesh(
    positions: number[],
    indices: number[],
    options: object,
  ): { success: true; navMesh: import('recast-navigation').NavMesh } | { success: false; error: string };
}
