-- A feed is a sorted set of notice ids, so a repeat is recognised for as long as the notice is kept.
-- A score is a time in microseconds, raised if need be so that each is higher than the last.
-- `marks` outlives the notices: `last` is the highest score given, and `dropped` the highest that is gone.
local feed, marks, owner = unpack(KEYS)
local notice, keep_ms, most, channel = unpack(ARGV)

if (owner ~= feed and redis.call('EXISTS', owner) == 0) or redis.call('ZSCORE', feed, notice) then
  return
end
local last = tonumber(redis.call('HGET', marks, 'last') or 0)
local size, score = redis.call('ZCARD', feed), math.max(now * 1000, last + 1)
redis.call('HSET', marks, 'last', score)
if size == 0 then
  redis.call('HSET', marks, 'dropped', last)
end
redis.call('ZADD', feed, score, notice)
redis.call('PEXPIRE', feed, keep_ms)

-- Two may go for each that comes, which keeps up with any rate.
for count = size + 1, math.max(size, 1), -1 do
  local oldest = tonumber(redis.call('ZRANGE', feed, 0, 0, 'WITHSCORES')[2])
  if oldest >= (now - keep_ms) * 1000 and (most == '0' or count <= tonumber(most)) then
    break
  end
  redis.call('ZPOPMIN', feed)
  redis.call('HSET', marks, 'dropped', oldest)
end
redis.call('PUBLISH', channel, '')
