const slack = 24;
const backKeys = ['ArrowUp', 'PageUp', 'Home'];

/** Keeps a scroller at its end while its content grows, until the reader scrolls away, selects or unfolds. */
export class Tail {
  following = $state(true);
  /** Whether there is content below the view. */
  behind = $state(false);
  #scroller: HTMLElement | undefined;

  toEnd() {
    this.following = true;
    this.#scroller?.scrollTo({ top: this.#scroller.scrollHeight });
  }

  /** An attachment for the scroller, whose first child holds the content. */
  readonly attach = (scroller: HTMLElement) => {
    this.#scroller = scroller;
    let last = { top: 0, height: 0 };
    let pressed = false;
    const atEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < slack;
    const selecting = () =>
      getSelection()?.isCollapsed === false && scroller.contains(getSelection()?.anchorNode ?? null);

    const observer = new ResizeObserver(() => {
      if (selecting()) this.following = false;
      if (this.following && !pressed) this.toEnd();
      this.behind = !atEnd();
    });
    observer.observe(scroller);
    if (scroller.firstElementChild) observer.observe(scroller.firstElementChild);

    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true, capture: true };
    const scrolled = (event: Event) => {
      if (event.target !== scroller) return;
      const { scrollTop: top, scrollHeight: height } = scroller;
      if (atEnd()) this.following ||= top > last.top;
      // A virtual list also scrolls back by itself, but only as its rows change size.
      else if (top < last.top && (pressed || height === last.height)) this.following = false;
      this.behind = !atEnd();
      last = { top, height };
    };
    const unfolding = ({ target }: Event) => {
      if ((target as Element).closest('[aria-expanded=false]')) this.following = false;
    };
    scroller.addEventListener('scroll', scrolled, options);
    scroller.addEventListener('click', unfolding, options);
    const goingBack = () => (this.following &&= scroller.scrollTop === 0);
    scroller.addEventListener('wheel', (event) => event.deltaY < 0 && goingBack(), options);
    scroller.addEventListener('keydown', (event) => backKeys.includes(event.key) && goingBack(), options);
    scroller.addEventListener('pointerdown', (event) => (pressed = event.button === 0), options);
    for (const type of ['pointerup', 'pointercancel']) addEventListener(type, () => (pressed = false), options);
    return () => {
      observer.disconnect();
      listening.abort();
    };
  };
}
