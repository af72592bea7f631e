// Preloaded into go-boom: writes its peak resident memory, in kilobytes, to the file that PEAK_FILE names.
const { appendFileSync } = require('node:fs');

process.on('exit', () => appendFileSync(process.env.PEAK_FILE, `${process.resourceUsage().maxRSS}\n`));
