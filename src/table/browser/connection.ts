// The page's side of `go-boom play`. The server keeps the game, and sends all that the user may see of it at each change.
import { useEffect, useRef, useState } from 'preact/hooks';
import type { LiveAction, LiveState } from '../data.js';

const GONE = 'The game cannot be reached. Is "go-boom play" still running?';

export interface Connection {
  readonly state?: LiveState;
  /** Why the last request was refused, or that the server is gone. */
  readonly problem?: string;
  send(action: LiveAction): void;
}

export function useConnection(): Connection {
  const [{ state, problem }, set] = useState<Omit<Connection, 'send'>>({});
  const complain = (text: string): void => set((last) => ({ ...last, problem: text }));
  const lastSent = useRef('');
  useEffect(() => {
    const source = new EventSource('/events');
    source.onmessage = ({ data }) => set({ state: JSON.parse(data) });
    source.onerror = () => {
      lastSent.current = '';
      complain(GONE);
    };
  }, []);
  async function send(action: LiveAction): Promise<void> {
    const body = JSON.stringify({ ...action, step: state?.step });
    // A double click is one move.
    if (body === lastSent.current) return;
    lastSent.current = body;
    const response = await fetch('/move', { method: 'POST', body });
    if (!response.ok) complain(await response.text());
  }
  return { state, problem, send: (action) => send(action).catch(() => complain(GONE)) };
}
