// The page's side of `go-boom play`. The server keeps the game, and the page asks what the user may see of it. A
// stream for each tab would use up the six connections that a browser allows to one server.
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { LiveAction, LiveState } from '../data.js';

const GONE = 'The game cannot be reached. Is "go-boom play" still running?';
/** In milliseconds: while the others play, and at other times. */
const POLLS = { busy: 40, idle: 300 };

export interface Connection {
  readonly state?: LiveState;
  /** Why the last move was refused, or that the server is gone. */
  readonly problem?: string;
  send(action: LiveAction): void;
}

export function useConnection(): Connection {
  const [json, setJson] = useState('null');
  const [refusal, setRefusal] = useState<{ text: string; step?: number }>();
  const [isGone, setGone] = useState(false);
  const { current: requests } = useRef({ made: 0, isMoving: false });
  const state: LiveState | undefined = useMemo(() => JSON.parse(json) ?? undefined, [json]);

  async function request(path: string, options?: RequestInit): Promise<void> {
    const number = ++requests.made;
    const response = await fetch(path, options);
    const text = await response.text();
    setGone(false);
    if (!response.ok) setRefusal({ text, step: state?.step });
    // An answer that a later request has overtaken is out of date.
    else if (number === requests.made) setJson(text);
  }
  const isBusy = !state || state.awaited === 'strategy';
  useEffect(() => {
    let isAsking = false;
    const poll = async (): Promise<void> => {
      if (isAsking || requests.isMoving) return;
      isAsking = true;
      await request('/state').catch(() => setGone(true));
      isAsking = false;
    };
    const timer = setInterval(poll, isBusy ? POLLS.busy : POLLS.idle);
    return () => clearInterval(timer);
  }, [isBusy]);

  async function send(action: LiveAction): Promise<void> {
    if (requests.isMoving) return;
    requests.isMoving = true;
    setRefusal(undefined);
    await request('/move', { method: 'POST', body: JSON.stringify({ ...action, step: state?.step }) }).catch(() =>
      setRefusal({ text: 'That move did not reach the game. Try it again.', step: state?.step }),
    );
    requests.isMoving = false;
  }
  return { state, problem: isGone ? GONE : refusal?.step === state?.step ? refusal?.text : undefined, send };
}
