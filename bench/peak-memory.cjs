// Preloaded into each process of go-boom: adds its peak resident memory, in kilobytes, to the file that PEAK_FILE names.
const { appendFileSync } = require('node:fs');

const note = () => appendFileSync(process.env.PEAK_FILE, `${process.resourceUsage().maxRSS}\n`);
// The workers' process kills itself once it is disconnected, so it never exits.
if (require('node:worker_threads').isMainThread) process.once(process.send ? 'disconnect' : 'exit', note);
