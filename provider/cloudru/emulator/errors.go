package emulator

import (
	"fmt"
	"net/http"

	"github.com/google/uuid"
)

// The gRPC status codes that the service puts in google.rpc.Status.
const (
	codeCancelled          = 1
	codeInvalidArgument    = 3
	codeNotFound           = 5
	codeAlreadyExists      = 6
	codePermissionDenied   = 7
	codeResourceExhausted  = 8
	codeFailedPrecondition = 9
	codeAborted            = 10
	codeUnimplemented      = 12
	codeInternal           = 13
	codeUnauthenticated    = 16
)

// apiError is a refusal, as the client sees it.
type apiError struct {
	status  int
	code    int // zero for a refusal by the gateway, which answers in plain text
	message string
}

var (
	errAccessDenied = &apiError{status: http.StatusForbidden, code: codePermissionDenied, message: "Access denied"}
	errNotFound     = &apiError{status: http.StatusNotFound, code: codeNotFound, message: "Not Found"}
)

func invalidArgument(format string, args ...any) error {
	return &apiError{status: http.StatusBadRequest, code: codeInvalidArgument, message: fmt.Sprintf(format, args...)}
}

func failedPrecondition(format string, args ...any) error {
	return &apiError{status: http.StatusBadRequest, code: codeFailedPrecondition, message: fmt.Sprintf(format, args...)}
}

func alreadyExists(format string, args ...any) error {
	return &apiError{status: http.StatusConflict, code: codeAlreadyExists, message: fmt.Sprintf(format, args...)}
}

func (e *apiError) Error() string { return e.message }

func (e *apiError) write(w http.ResponseWriter) {
	if e.code == 0 {
		http.Error(w, e.message, e.status)
		return
	}
	if e.status == http.StatusTooManyRequests {
		w.Header().Set("Retry-After", "1")
	}
	writeJSON(w, e.status, Object{
		"code":    e.code,
		"message": e.message,
		"details": []Object{{
			"@type":       "type.googleapis.com/google.rpc.RequestInfo",
			"requestId":   uuid.NewString(),
			"servingData": "",
		}},
	})
}
