export declare class View {
  readonly legal: number[];
}
