// Package transport sends HTTP requests to one API: with retries, safe redirects and
// errors that hold no secret. It also has the engine's pace of waiting.
//
// A "refusal" is an answer whose status is no success, and an [Answer] one whose
// status is. [Attempts] follows one request through its retries. A request is
// "repeatable" if sending it twice does no harm.
package transport
