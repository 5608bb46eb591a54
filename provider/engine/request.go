package engine

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
)

const formType = "application/x-www-form-urlencoded"

// request is one call of an operation.
type request struct {
	operation *Operation
	// root and values fill the parameters, and taskID the one that has no attribute.
	root   *node
	values value
	taskID string
	// body is the whole body, envelope included.
	body   any
	query  url.Values
	header http.Header
	// link replaces the whole URL, for the next page of a list.
	link *url.URL
	exchange
}

// answer is a successful response.
type answer struct {
	status int
	header http.Header
	// body is nil for an answer that is empty or not JSON.
	body any
	url  *url.URL
	// seeOther is the address in a 303 to the request. The body, if any, is from there.
	seeOther *url.URL
	// malformed says why the body is not JSON.
	malformed error
}

func (s *session) send(ctx context.Context, r *request) (answer, error) {
	if s.unusable != nil {
		return answer{}, s.unusable
	}
	call := Call{Server: s.server.String(), HTTP: s, ContentType: r.operation.ContentType}
	query, header := url.Values{}, http.Header{"Accept": {"application/json, */*;q=0.8"}}
	for _, param := range r.operation.Params {
		texts := r.paramValues(param)
		switch param.In {
		case InPath:
			// Such a value would address another URL, and escaping does not help.
			if len(texts) != 1 || texts[0] == "" || texts[0] == "." || texts[0] == ".." {
				return answer{}, fmt.Errorf(`%s %s: %s must not be empty, "." or ".."`, r.operation.Method, r.operation.Path, cmp.Or(param.Attribute, param.Name))
			}
			call.Path = append(call.Path, texts[0])
		case InQuery:
			query[param.Name] = texts
		case InHeader:
			if texts != nil {
				header.Set(param.Name, strings.Join(texts, ","))
			}
		}
	}
	maps.Copy(query, r.query)
	maps.Copy(header, r.header)
	if call.ContentType != "" {
		call.Body = strings.NewReader(r.bodyText())
		r.loggedBody = jsonText(s.secrets.maskedBody(r.root, r.body))
	}
	call.Edit = func(_ context.Context, outgoing *http.Request) error {
		outgoing.URL.RawQuery = strings.Trim(outgoing.URL.RawQuery+"&"+encodeQuery(query), "&")
		if call.ContentType == "" {
			outgoing.Header.Del("Content-Type")
		}
		if r.link != nil {
			outgoing.URL, outgoing.Host = r.link, r.link.Host
		}
		if sameOrigin(outgoing.URL, s.server) {
			maps.Copy(outgoing.Header, header)
		}
		return nil
	}
	a, err := readAnswer(r.operation.Send(withExchange(ctx, &r.exchange), call))
	a.seeOther = r.seeOther
	return a, err
}

func (r *request) bodyText() string {
	if r.body == nil {
		r.body = Document{}
	}
	if r.operation.ContentType == formType {
		return encodeForm(r.body)
	}
	return jsonText(r.body)
}

func (r *request) paramValues(param Param) []string {
	if param.Attribute == "" {
		return []string{cmp.Or(param.Value, r.taskID)}
	}
	v := r.values.at(param.Attribute)
	if !v.known() {
		return nil
	}
	if r.root.find(param.Attribute).isScalar() {
		return []string{v.sent()}
	}
	var texts []string
	for _, item := range v.items {
		texts = append(texts, item.text)
	}
	if texts != nil && (param.Separator != "" || param.In == InPath) {
		return []string{strings.Join(texts, cmp.Or(param.Separator, ","))}
	}
	return texts
}

// encodeQuery spells a space %20, which servers that refuse a plus sign accept.
func encodeQuery(query url.Values) string {
	return strings.ReplaceAll(query.Encode(), "+", "%20")
}

func readAnswer(response *http.Response, err error) (answer, error) {
	if err != nil {
		return answer{}, err
	}
	a := answer{status: response.StatusCode, header: response.Header, url: response.Request.URL}
	data := bodyOf(response)
	if a.body, err = parseJSON(data); err != nil {
		what := "a body that is not JSON"
		if isPage(response, data) {
			what = "an HTML page, perhaps from a proxy"
		} else if len(data) == 0 {
			what = "an empty body"
		}
		a.malformed = fmt.Errorf("%s %s answered %d with %s", response.Request.Method, a.url.EscapedPath(), a.status, what)
	}
	return a, nil
}

// get is send for an answer that has to be JSON.
func (s *session) get(ctx context.Context, r *request) (answer, error) {
	r.repeatable = true
	a, err := s.send(ctx, r)
	if err == nil && a.status != http.StatusNoContent {
		err = a.malformed
	}
	return a, err
}

// objectIn takes the object out of its envelope.
func (a answer) objectIn(operation *Operation) (any, error) {
	found := operation.ResponseEnvelope.find(a.body)
	if found == nil {
		return nil, fmt.Errorf("%s %s answered %d without an object at %q", operation.Method, a.url.EscapedPath(), a.status,
			cmp.Or(operation.ResponseEnvelope.String(), "."))
	}
	return found, nil
}
