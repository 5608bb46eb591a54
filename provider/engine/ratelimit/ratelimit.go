// Package ratelimit reads from an answer whether the API turned the request away for its rate, and how long it asks clients to wait.
package ratelimit

import (
	"cmp"
	"net/http"
	"regexp"
	"strconv"
	"time"
)

var exceeded = regexp.MustCompile(`(?i)rate.?limit(s| is| was| has been)?.?(exceeded|reached)|exceeded [\w ]{0,30}rate.?limit|too many requests`)

// Hit reports a 429, or a 403 that stands for one. Such a request has had no effect.
func Hit(status int, header http.Header, body []byte) bool {
	if status != http.StatusForbidden {
		return status == http.StatusTooManyRequests
	}
	_, asked := retryAfter(header)
	return asked || isSpent(header) || exceeded.Match(body)
}

// Wait is what Retry-After says or, after a refusal, the time until a spent allowance is renewed.
func Wait(status int, header http.Header) (wait time.Duration, given bool) {
	if wait, given = retryAfter(header); given || !isSpent(header) || !Hit(status, header, nil) {
		return wait, given
	}
	reset, err := strconv.ParseFloat(field(header, "Reset"), 64)
	// APIs give seconds to wait, or a Unix time in seconds or milliseconds. Only its size tells which.
	const leastTime, leastMilliseconds, tooLarge = 1e8, 1e11, 1e13
	switch {
	case err != nil || !(reset >= 0 && reset < tooLarge):
		return 0, false
	case reset >= leastMilliseconds:
		return until(time.UnixMilli(int64(reset)), header), true
	case reset >= leastTime:
		return until(time.UnixMilli(int64(reset*1000)), header), true
	}
	return time.Duration(reset * float64(time.Second)), true
}

func retryAfter(header http.Header) (time.Duration, bool) {
	text := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(text, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	moment, err := http.ParseTime(text)
	return until(moment, header), err == nil
}

// until goes by the server's clock, if the answer shows it.
func until(moment time.Time, header http.Header) time.Duration {
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(0, moment.Sub(now))
}

func isSpent(header http.Header) bool { return field(header, "Remaining") == "0" }

func field(header http.Header, name string) string {
	return cmp.Or(header.Get("RateLimit-"+name), header.Get("X-RateLimit-"+name), header.Get("X-Rate-Limit-"+name))
}
