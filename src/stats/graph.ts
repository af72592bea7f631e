// Directed graphs, given as the list of each node's successors.

export type Graph = readonly (readonly number[])[];

/** Each node that can be reached from `start`, nearest first, with the node before it on a shortest way. */
function reachedFrom(graph: Graph, start: number): Map<number, number | undefined> {
  const before = new Map<number, number | undefined>([[start, undefined]]);
  for (const node of before.keys()) {
    for (const next of graph[node]) if (!before.has(next)) before.set(next, node);
  }
  return before;
}

/** The greatest sets of nodes that can all reach each other. */
export function componentsOf(graph: Graph): number[][] {
  const reversed = graph.map((): number[] => []);
  for (const [node, successors] of graph.entries()) for (const next of successors) reversed[next].push(node);
  const left = new Set(graph.keys());
  const components: number[][] = [];
  for (const node of left) {
    const backward = reachedFrom(reversed, node);
    const component = [...reachedFrom(graph, node).keys()].filter((other) => backward.has(other));
    for (const member of component) left.delete(member);
    components.push(component.sort((a, b) => a - b));
  }
  return components;
}

/** The nodes of a shortest cycle in order, from the lowest that lies on one. */
export function shortestCycle(graph: Graph): number[] | undefined {
  let shortest: number[] | undefined;
  for (const start of componentsOf(graph)
    .filter(({ length }) => length > 1)
    .flat()
    .sort((a, b) => a - b)) {
    const before = reachedFrom(graph, start);
    const cycle: number[] = [];
    const last = [...before.keys()].find((node) => graph[node].includes(start));
    for (let node = last; node !== undefined; node = before.get(node)) cycle.unshift(node);
    if (cycle.length < (shortest?.length ?? Infinity)) shortest = cycle;
  }
  return shortest;
}
