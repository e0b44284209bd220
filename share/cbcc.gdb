# The `trail` command, for programs that cbcc compiled with -ftrail. It only reads memory, so it serves core files too.
define trail
  # The words of `struct trail` in cbcc's runtime: a count, 64 texts, and 64 targets.
  set $cbc_ring = (unsigned long *) &__cbc_trail
  set $cbc_shown = $cbc_ring[0] < 64 ? $cbc_ring[0] : 64
  if $argc > 0
    set $cbc_shown = $arg0 < $cbc_shown ? $arg0 : $cbc_shown
  end
  printf "This thread's last gotos, oldest first (%lu of %lu):\n", $cbc_shown, $cbc_ring[0]
  set $cbc_at = $cbc_ring[0] - $cbc_shown
  while $cbc_at < $cbc_ring[0]
    set $cbc_text = (char *) $cbc_ring[1 + $cbc_at % 64]
    printf "  %s", $cbc_text
    while $cbc_text[1] != 0
      set $cbc_text = $cbc_text + 1
    end
    if *$cbc_text == ' '
      output/a $cbc_ring[65 + $cbc_at % 64]
    end
    printf "\n"
    set $cbc_at = $cbc_at + 1
  end
end
document trail
Show the selected thread's last gotos, in a program that was compiled with -ftrail.
Usage: trail [COUNT]
end
