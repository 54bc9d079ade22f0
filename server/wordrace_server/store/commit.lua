-- The one way to write: if no document has changed, store and publish the new ones and run the
-- commands, atomically. Returns 1, or 0 if a document has changed. Payloads are opaque.
--
-- ARGV[1] is the number of documents. Document i is KEYS[i], and has three arguments: the stamp
-- that it must have ('' for absent), its new value ('' deletes, '=' keeps) and its expiry time
-- ('' for none). Then come commands, each as: name, index into KEYS, argument count, arguments.
local documents = tonumber(ARGV[1])

-- Lua does not roll back, so every check comes before the first write.
for i = 1, documents do
  if redis.call('GETRANGE', KEYS[i], 0, 23) ~= ARGV[3 * i - 1] then
    return 0
  end
end

for i = 1, documents do
  local value, expiry = ARGV[3 * i], ARGV[3 * i + 1]
  if value ~= '=' then
    if value == '' then
      redis.call('DEL', KEYS[i])
    elseif expiry == '' then
      redis.call('SET', KEYS[i], value)
    else
      redis.call('SET', KEYS[i], value, 'PXAT', expiry)
    end
    redis.call('SPUBLISH', KEYS[i], value)
  end
end

local at = 3 * documents + 2
while ARGV[at] do
  local last = at + 2 + tonumber(ARGV[at + 2])
  redis.call(ARGV[at], KEYS[tonumber(ARGV[at + 1])], unpack(ARGV, at + 3, last))
  at = last + 1
end
return 1
