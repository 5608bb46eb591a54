package transport

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/provider/engine/jsonv"
)

// This file recognises an answer whose status is a success, and whose body says otherwise.

var (
	successFlags = strings.Fields("success successful succeeded ok")
	errorKeys    = strings.Fields("error errors errorMessage errorMsg errorCode errcode errmsg fault exception")
	statusKeys   = strings.Fields("status statusCode code result")
	answerKeys   = slices.Concat(successFlags, errorKeys, statusKeys, strings.Fields("message messages msg detail details errorDescription requestId traceId"))
	// problemKeys are as common in objects as in errors.
	problemKeys  = strings.Fields("title type kind reason timestamp path instance")
	failedStatus = regexp.MustCompile(`^(?i:err(or)?|fail(ed|ure)?|[45]\d\d)$`)
	// sharedKeys are those of an object that an error may repeat, or have of its own.
	sharedKeys = strings.Fields("id uuid name description")
	goodStatus = regexp.MustCompile(`^(?i:0+|2\d\d|ok|success\w*)$`)
	goodNews   = regexp.MustCompile(`(?i)\b(ok|done)\b|succe|complete|retrieved|fetched|成功|успе`)
	noneFound  = regexp.MustCompile(`(?i)\bno \w+( \w+)? (found|exists?)|\bno (items|results|records|data)\b|\bempty\b`)
	notFound   = regexp.MustCompile(`(?i)not (be )?found|(not|n't) exist|no such|不存在|не найден`)
	// ofTheWay are the words with which a gateway or a login says that it has found nothing.
	ofTheWay = regexp.MustCompile(`(?i)\b(route|handler|endpoint|upstream|backend|host|token|session|api.?key)s?\b`)
)

// AboutAnswer reports a property in which an answer speaks of itself. An object may have one of that name too.
func AboutAnswer(property string) bool { return among(property, answerKeys) }

// AboutError is AboutAnswer for an answer that reports a failure.
func AboutError(property string) bool { return AboutAnswer(property) || among(property, problemKeys) }

// DeniesSuccess reports a body with a flag such as "success": false.
func DeniesSuccess(body any) bool {
	return slices.ContainsFunc(successFlags, func(key string) bool { return jsonv.Member(body, key) == false })
}

// ReportsFailure reports any sign of a failure in a body. It may be that of the object, and not of the request.
func ReportsFailure(body any) bool {
	return DeniesSuccess(body) ||
		slices.ContainsFunc(errorKeys, func(key string) bool { return !jsonv.IsEmpty(jsonv.Member(body, key)) }) ||
		slices.ContainsFunc(statusKeys, func(key string) bool { return failedStatus.MatchString(jsonv.PlainText(jsonv.Member(body, key))) })
}

// MayBeInError reports a property that does not tell an object from an error.
func MayBeInError(property string) bool { return AboutError(property) || among(property, sharedKeys) }

// HasSubstance reports an object with a value that no error would have.
func HasSubstance(object jsonv.Document) bool {
	for name, member := range object {
		if !MayBeInError(name) && !jsonv.IsEmpty(member) {
			return true
		}
	}
	return false
}

// SoundsFailed is ReportsFailure for a body without data. There a message is enough, unless it or a code says that all went well.
func SoundsFailed(body any) bool {
	message := jsonv.PlainText(jsonv.Member(body, "message")) + jsonv.PlainText(jsonv.Member(body, "msg"))
	isGood := goodNews.MatchString(message) || slices.ContainsFunc(successFlags, func(key string) bool { return jsonv.Member(body, key) == true }) ||
		slices.ContainsFunc(statusKeys, func(key string) bool { return goodStatus.MatchString(jsonv.PlainText(jsonv.Member(body, key))) })
	return ReportsFailure(body) || message != "" && !isGood
}

// SaysNone reports a message which says that a list has no items.
func SaysNone(message string) bool {
	return noneFound.MatchString(message) && !ofTheWay.MatchString(message)
}

// SaysMissing reports a body whose message says that nothing is there.
func SaysMissing(body any) bool {
	message := MessageIn(body)
	return SaysNone(message) || notFound.MatchString(message) && !ofTheWay.MatchString(message)
}

// Complaint is the error in a body that reports a failure, and has nothing else to say. It is nil for any other.
func (a Answer) Complaint() error {
	members, _ := a.Body.(jsonv.Document)
	for name, member := range members {
		if !AboutError(name) && !jsonv.IsEmpty(member) {
			return nil
		}
	}
	if !ReportsFailure(members) {
		return nil
	}
	return a.Doubt("with an error")
}

// Doubt describes an answer that is not what was asked for, with the API's message if it has one.
func (a Answer) Doubt(what string) *DoubtError {
	text := fmt.Sprintf("%s %s answered %d %s", a.Method, a.URL.EscapedPath(), a.Status, what)
	if message := MessageIn(a.Body); message != "" && len(message) <= longestMessage && !a.hasContent() {
		text += ": " + message
	}
	return &DoubtError{text}
}

// hasContent reports a body whose texts may be an object's, and so secret.
func (a Answer) hasContent() bool {
	members, isObject := a.Body.(jsonv.Document)
	for name, member := range members {
		if !AboutError(name) && len(jsonv.StringsIn(member)) > 0 {
			return true
		}
	}
	return !isObject
}

// DoubtError is a successful answer that proves nothing. Another read may.
type DoubtError struct{ Text string }

func (e *DoubtError) Error() string { return e.Text }

func IsDoubt(err error) bool { return errors.As(err, new(*DoubtError)) }
