import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const FLIGHT = { duration: 260, easing: 'ease-out' };

/** A card that flies in, when it first appears, from the element with the id `from`. */
export function Arrival({ from, children }: { from?: string; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const start = from && document.getElementById(from)?.getBoundingClientRect();
    if (!start || !element.current || matchMedia('(prefers-reduced-motion)').matches) return;
    const end = element.current.getBoundingClientRect();
    const x = start.x + start.width / 2 - end.x - end.width / 2;
    const y = start.y + start.height / 2 - end.y - end.height / 2;
    element.current.animate({ translate: [`${x}px ${y}px`, '0 0'], opacity: [0.4, 1] }, FLIGHT);
  }, []);
  return (
    <span class="arrival" ref={element}>
      {children}
    </span>
  );
}
