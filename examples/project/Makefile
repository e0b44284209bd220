CC = cbcc
# With -flto, segments are fused across files.
CFLAGS = -O2 -g -Wall -flto
OBJECTS = main.o words.o

count: $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

%.o: %.cbc
	$(CC) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

clean:
	$(RM) count $(OBJECTS) $(OBJECTS:.o=.d)

.PHONY: clean
-include $(OBJECTS:.o=.d)
