-- The interpreter's loop: calls, integers and floats.
local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end

local inside = 0
for row = 0, 399 do
  for column = 0, 399 do
    local cr, ci, r, i, steps = column / 200 - 1.5, row / 200 - 1, 0, 0, 0
    while steps < 200 and r * r + i * i < 4 do
      r, i, steps = r * r - i * i + cr, 2 * r * i + ci, steps + 1
    end
    inside = inside + steps // 200
  end
end
print(fib(34), inside)
