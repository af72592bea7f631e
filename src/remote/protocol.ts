// What runs and workers keep in Redis. A run has a BullMQ queue, which a worker joins once it has the run's code.

import * as v from 'valibot';
import { LIMITS } from '../options/table.js';
import { fingerprintOf } from '../plugins/fingerprint.js';
import { batchSchema, CellSchema, MovesSchema, MoveTimeoutSchema, ParamsSchema, SourceSchema } from '../run/schemas.js';
import { byName, CountSchema } from '../support/schemas.js';
import { oneLine } from '../support/text.js';

export const BEAT_MS = 250;
/** A run, a worker or a server that has been silent for this long is gone. */
export const SILENCE_MS = 8_000;
/** How long a process that is ending may spend on tidying up in Redis. */
export const FAREWELL_MS = 2_000;
/** One to play and one to start at once after it, so that no thread waits for the network. */
export const JOBS_PER_THREAD = 2;
/** Beats share a connection with code and results. On a slow link they must not wait behind much more than this. */
export const CHUNK_BYTES = 256 * 1024;

export const QUEUE_PREFIX = 'go-boom:queue';
/** The hash that a CodeStore keeps. */
export const codeKey = (run: string): string => `go-boom:run:${run}:code`;

const LineSchema = v.pipe(v.string(), v.transform(oneLine));

/** What is required here must stay as it is, so that any two versions can tell that they differ. */
export const PresenceSchema = v.object({
  name: LineSchema,
  version: LineSchema,
  threads: v.pipe(CountSchema, v.minValue(1), v.maxValue(LIMITS.workers)),
  acceptsCode: v.boolean(),
  /** By run: why the worker cannot play it. */
  refusals: v.optional(v.record(v.string(), LineSchema), {}),
});
export type Presence = v.InferOutput<typeof PresenceSchema>;

/** `dismissed` has the workers that must stay out of the run. */
export const AnnouncementSchema = v.object({ version: LineSchema, dismissed: v.array(v.string()) });

/** A strategy's code and files. Its paths are the run's, and only hints to a worker. */
const SentCodeSchema = v.object({
  name: v.string(),
  fingerprint: v.string(),
  source: SourceSchema,
  /** Its name or its file, as the run's messages write it. */
  shown: v.string(),
  /** By parameter. */
  files: byName(v.object({ path: v.string(), digest: v.string() })),
});
export type SentCode = v.InferOutput<typeof SentCodeSchema>;

/** `code` is an index into the manifest. */
const SentStrategySchema = v.object({ label: v.string(), params: ParamsSchema, code: CountSchema });
export type SentStrategy = v.InferOutput<typeof SentStrategySchema>;

export const ManifestSchema = v.object({
  moveTimeout: MoveTimeoutSchema,
  code: v.array(SentCodeSchema),
  /** The plugins whose moves in `cell` a worker must make too. */
  sampled: v.pipe(
    v.array(v.object({ ...SentStrategySchema.entries, moves: MovesSchema })),
    v.maxLength(2 * LIMITS.strategies),
  ),
  cell: CellSchema,
});
export type Manifest = v.InferOutput<typeof ManifestSchema>;

export const SentJobSchema = batchSchema(SentStrategySchema);
export type SentJob = v.InferOutput<typeof SentJobSchema>;

/** What a job returns. Its result can be checked only against the batch. */
export const ReplySchema = v.object({ worker: v.string(), result: v.unknown() });
export type Reply = v.InferOutput<typeof ReplySchema>;

export function fileDigest(path: string): string {
  return fingerprintOf({ sources: '' }, { path });
}
