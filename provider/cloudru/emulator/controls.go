package emulator

import (
	"maps"
	"net/http"
	"slices"

	"github.com/tfsmith/tfsmith/provider/internal/requestlog"
)

// Request is an entry of the request log. A login has the OperationID "Login".
type Request = requestlog.Entry

// Requests returns, oldest first, the requests for the given operation ids, or all if none is given.
func (s *Server) Requests(operationIDs ...string) []Request { return s.log.Entries(operationIDs...) }

// ResetRequests empties the request log, and so restarts Logins and Writes from zero.
func (s *Server) ResetRequests() { s.log.Reset() }

// Logins counts the logged attempts to log in, successful or not.
func (s *Server) Logins() int { return len(s.log.Entries(loginOperation)) }

// Writes counts the logged requests other than GET and logins, successful or not.
func (s *Server) Writes() int {
	writes := 0
	for _, request := range s.log.Entries() {
		if request.Method != http.MethodGet && request.OperationID != loginOperation {
			writes++
		}
	}
	return writes
}

// Configure changes the options of a running server. Operations in progress keep their end time,
// and tokens their expiry.
func (s *Server) Configure(change func(*Options)) {
	defer s.lock()()
	change(&s.options)
}

// FailNextOperation makes the next operation that starts end with an error whose message is reason.
// A failed create leaves its object FAILED; any other failure leaves it as it was. A disk goes into
// one of its error states, which give no reason. Calls queue up.
func (s *Server) FailNextOperation(reason string) {
	defer s.lock()()
	s.operationFailures = append(s.operationFailures, reason)
}

// FailNextJob makes the next job start well and end as FAILED. A job has no property for a
// reason, so clients see it only with Options.JobOperationAwaitsEnd. Calls queue up.
func (s *Server) FailNextJob(reason string) {
	defer s.lock()()
	s.jobFailures = append(s.jobFailures, reason)
}

// HoldOperations keeps all operations, present and future, from finishing until Release.
func (s *Server) HoldOperations() {
	defer s.lock()()
	s.held[operationEnd] = true
}

// HoldJobs keeps submitted jobs running until Release. They can still be cancelled.
func (s *Server) HoldJobs() {
	defer s.lock()()
	s.held[jobEnd] = true
}

// Release undoes HoldOperations and HoldJobs.
func (s *Server) Release() {
	defer s.lock()()
	s.release()
}

// RevokeRights makes the given operation ids, or all if none is given, answer 403 exactly as
// a missing instance does. Logging in still works.
func (s *Server) RevokeRights(operationIDs ...string) {
	defer s.lock()()
	if len(operationIDs) == 0 {
		operationIDs = slices.AppendSeq(slices.Collect(maps.Keys(handlers)), maps.Keys(computeHandlers))
	}
	for _, id := range operationIDs {
		s.revoked[id] = true
	}
}

// RestoreRights undoes RevokeRights.
func (s *Server) RestoreRights() {
	defer s.lock()()
	clear(s.revoked)
}

// ExpireTokens ends the life of every token issued so far.
func (s *Server) ExpireTokens() {
	defer s.lock()()
	for token := range s.tokens {
		s.tokens[token] = s.now
	}
}

// Tokens returns every access token issued so far, for tests that search logs for leaks.
func (s *Server) Tokens() []string {
	defer s.lock()()
	return slices.Sorted(maps.Keys(s.tokens))
}
