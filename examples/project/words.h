struct tally {
  long words, lines;
};

// Reads standard input to its end, and goes to `next` with what it has counted.
__code between_words(struct tally tally, __code (*next)(struct tally));
