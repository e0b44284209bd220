int count(void) { return 3; }
int weakly(void) __attribute__((weak, alias("count")));
int in_turn(void) __attribute__((alias("weakly")));

int main(void) { return in_turn() - 3; }
