-- Allocation, the collector, hashing and sorting.
local function grow(depth) return depth == 0 and {} or { grow(depth - 1), grow(depth - 1) } end
local function count(tree) return tree[1] and 1 + count(tree[1]) + count(tree[2]) or 1 end

local nodes = 0
for _ = 1, 60 do nodes = nodes + count(grow(14)) end

local list, seen, seed = {}, {}, 1
for i = 1, 400000 do
  seed = (seed * 1103515245 + 12345) % 2147483648
  list[i], seen[seed] = seed, i
end
table.sort(list, function(a, b) return a > b end)
print(nodes, list[1000], seen[list[1000]])
