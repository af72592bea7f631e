// Preloaded into go-boom: its slow timers, the checkpoints' among them, fire HASTE times as often.
const { setInterval } = globalThis;

globalThis.setInterval = (action, ms) => setInterval(action, ms >= 1000 ? ms / Number(process.env.HASTE) : ms);
