-- The one way to write: if no document has changed, store the new ones, run the commands and
-- publish the documents, atomically. Payloads are opaque. Returns 0 if a document has changed,
-- 1 if all went well, and 2 if everything was stored but Redis refused to publish it.
--
-- ARGV[1] is the number of documents. Document i is KEYS[i], and has three arguments: the stamp
-- that it must have ('' for absent), its new value ('' deletes, '=' keeps) and its expiry time
-- ('' for none). Then come commands, each as: name, index into KEYS, argument count, arguments.
-- A document's channel is its key followed by the last argument.
local documents = tonumber(ARGV[1])

-- Lua does not roll back, so every check comes before the first write.
for i = 1, documents do
  if redis.call('GETRANGE', KEYS[i], 0, 23) ~= ARGV[3 * i - 1] then
    return 0
  end
end

-- While a backup runs, each record is copied before its first change: see snapshot.py. The key is
-- not among KEYS, and may fail to be read, so that a slot which is being moved still takes commits.
local snapshot = KEYS[1]:match('^.-}') .. ':snapshot:'
local state = redis.pcall('HGET', snapshot, ':state')
if state == 'wait' then
  return 0
elseif state == 'copy' then
  for _, key in ipairs(KEYS) do
    local reading = redis.call('HGET', snapshot, key:match('}:([^:]*)'))
    if reading and redis.call('HEXISTS', snapshot, key) == 0 then
      local command = {}
      for word in reading:gmatch('%S+') do
        command[#command + 1] = word == 'KEY' and key or word
      end
      local value = redis.call(unpack(command)) or {}
      local parts = type(value) == 'table' and value or { value }
      table.insert(parts, 1, redis.call('PEXPIRETIME', key))
      redis.call('HSET', snapshot, key, table.concat(parts, '\0'))
    end
  end
end

for i = 1, documents do
  local value, expiry = ARGV[3 * i], ARGV[3 * i + 1]
  if value == '' then
    redis.call('DEL', KEYS[i])
  elseif value ~= '=' and expiry == '' then
    redis.call('SET', KEYS[i], value)
  elseif value ~= '=' then
    redis.call('SET', KEYS[i], value, 'PXAT', expiry)
  end
end

local at = 3 * documents + 2
while at < #ARGV do
  local last = at + 2 + tonumber(ARGV[at + 2])
  redis.call(ARGV[at], KEYS[tonumber(ARGV[at + 1])], unpack(ARGV, at + 3, last))
  at = last + 1
end

-- A push may be lost, so a refused one is no reason to fail a commit that has been stored.
local result = 1
for i = 1, documents do
  local value = ARGV[3 * i]
  if value ~= '=' and type(redis.pcall('SPUBLISH', KEYS[i] .. ARGV[#ARGV], value)) ~= 'number' then
    result = 2
  end
end
return result
