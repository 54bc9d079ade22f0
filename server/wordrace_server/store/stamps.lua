-- The stamp of each document, or '' for one that is absent.
local stamps = {}
for i, key in ipairs(KEYS) do
  stamps[i] = redis.call('GETRANGE', key, 0, 23)
end
return stamps
