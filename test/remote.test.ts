// These tests mostly wait, so they share one file, in which they run side by side. The longest waits come first.
import './remote/recovery.js';
import './remote/runs.js';
import { vi } from 'vitest';

vi.setConfig({ maxConcurrency: 8 });
