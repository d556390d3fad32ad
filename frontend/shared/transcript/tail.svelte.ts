const slack = 24;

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
    let last = 0;
    let pressed = false;
    const atEnd = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < slack;
    const selecting = () => getSelection()?.isCollapsed === false && scroller.contains(getSelection()?.anchorNode ?? null);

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
      if (atEnd()) this.following ||= scroller.scrollTop > last;
      else if (scroller.scrollTop < last) this.following = false;
      this.behind = !atEnd();
      last = scroller.scrollTop;
    };
    const unfolding = ({ target }: Event) => {
      if ((target as Element).closest('[aria-expanded=false]')) this.following = false;
    };
    scroller.addEventListener('scroll', scrolled, options);
    scroller.addEventListener('click', unfolding, options);
    scroller.addEventListener('wheel', (event) => (this.following &&= event.deltaY >= 0 || scroller.scrollTop === 0), options);
    scroller.addEventListener('pointerdown', (event) => (pressed = event.button === 0), options);
    for (const type of ['pointerup', 'pointercancel']) addEventListener(type, () => (pressed = false), options);
    return () => {
      observer.disconnect();
      listening.abort();
    };
  };
}
