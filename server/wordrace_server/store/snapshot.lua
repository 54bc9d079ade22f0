-- Puts one hash tag's snapshot, KEYS[1], into a state for some milliseconds. ARGV is the backup's
-- token, the state, the milliseconds, and then fields. Only 'wait' begins a snapshot. Returns 0 if
-- it is another backup's, or has gone.
local by = redis.call('HGET', KEYS[1], ':by')
if by ~= ARGV[1] and (by or ARGV[2] ~= 'wait') then
  return 0
end
-- A Redis that is full refuses a script only at its first write, and never for a deletion.
redis.call('HDEL', KEYS[1], ':state')
redis.call('HSET', KEYS[1], ':by', ARGV[1], ':state', ARGV[2], unpack(ARGV, 4))
redis.call('PEXPIRE', KEYS[1], ARGV[3])
return 1
