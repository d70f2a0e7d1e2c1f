-- Sends random requests from a file, and counts successful responses that contain `expected`.
-- Arguments: the file, `expected`, the run number (also the seed), and a 12-character placeholder.
local threads = {}

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  expected, runNumber = args[2], tonumber(args[3])
  requests, requestCount, validCount, distinctCount = {}, 0, 0, 0
  math.randomseed(runNumber)
  for line in io.lines(args[1]) do
    local method, path, token, body = line:match("([^\t]*)\t([^\t]*)\t([^\t]*)\t(.*)")
    local headers = {}
    if token ~= "" then headers["Authorization"] = "Bearer " .. token end
    if body ~= "" then headers["Content-Type"] = "application/json" else body = nil end
    local text = wrk.format(method, path, headers, body)
    local first, last = text:find(args[4], 1, true)
    table.insert(requests, {
      prefix = first and text:sub(1, first - 1) or text,
      suffix = first and text:sub(last + 1),
    })
  end
end

function request()
  local selected = requests[math.random(#requests)]
  requestCount = requestCount + 1
  if not selected.wasSent then
    selected.wasSent = true
    distinctCount = distinctCount + 1
  end
  if not selected.suffix then return selected.prefix end
  -- The replacement has the placeholder's length, so Content-Length stays correct.
  return selected.prefix .. string.format("%04d%08d", runNumber, requestCount) .. selected.suffix
end

function response(status, headers, body)
  if status < 300 and body:find(expected, 1, true) then
    validCount = validCount + 1
  elseif not hasLoggedError then
    hasLoggedError = true
    io.stderr:write("First invalid response: ", status, " ", body:sub(1, 300), "\n")
  end
end

function done(summary, latency)
  local thread, errors = threads[1], summary.errors
  print(string.format(
    '{"validCount":%d,"distinctCount":%d,"responseCount":%d,"socketErrorCount":%d,"microseconds":%d,"p99":%d}',
    thread:get("validCount"), thread:get("distinctCount"), summary.requests,
    errors.connect + errors.read + errors.write + errors.timeout,
    summary.duration, latency:percentile(99)))
end
