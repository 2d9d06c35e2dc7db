-- Give the members that are due, or only `wanted`, and postpone them by the lease. A lease of 0 only looks.
local queue = KEYS[1]
local lease, most, wanted = tonumber(ARGV[1]), ARGV[2], ARGV[3]

-- The member '@latest' holds, negated, the latest time at which the queue was written.
-- If that is in the future the clock has gone back, and everything is looked at again.
if -(redis.call('ZSCORE', queue, '@latest') or 0) > now + 5000 then
  for _, member in ipairs(redis.call('ZRANGEBYSCORE', queue, now, '+inf')) do
    redis.call('ZADD', queue, now, member)
  end
  redis.call('ZADD', queue, -now, '@latest')
end

local due
if wanted == '' then
  due = redis.call('ZRANGEBYSCORE', queue, 0, now, 'WITHSCORES', 'LIMIT', 0, most)
else
  local at = redis.call('ZSCORE', queue, wanted)
  due = at and tonumber(at) <= now and {wanted, at} or {}
end
if #due == 0 then
  return false
end
if lease > 0 then
  for index = 1, #due, 2 do
    redis.call('ZADD', queue, now + lease, due[index])
  end
  redis.call('ZADD', queue, 'LT', -now, '@latest')
end
return {now, due}
