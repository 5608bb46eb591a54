package guess

import (
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
	"github.com/tfsmith/tfsmith/generator/internal/shape"
)

// The styles of Paging, as the mapping spells them.
const (
	NoPaging   = "none"
	PageToken  = "token"
	PageNumber = "page"
	Offset     = "offset"
	NextURL    = "next_url"
	LinkHeader = "link_header"
)

// Paging is how a list leads to its next page. Its paths start at the whole body.
type Paging struct {
	Style       string
	Param       string
	Next, Total []string
	// First is the number of the first page, or the offset of the first item.
	First int
	// SizeParam is the parameter that sets the page size, if there is one, and
	// Size a value for it that the spec allows.
	SizeParam string
	Size      int
}

var (
	itemWords   = strings.Fields("items results data value values records entries content elements list objects resources rows")
	tokenParams = strings.Fields("pagetoken nextpagetoken nexttoken continuationtoken paginationtoken cursor pagecursor nextcursor " +
		"continue marker after pageafter startingtoken from start")
	tokenWords = strings.Fields("nextpagetoken nexttoken nextcursor continuationtoken paginationtoken continue nextmarker endcursor " +
		"cursor after pagetoken")
	urlWords = strings.Fields("next nexturl nextlink nextpage nextpageurl nextpagelink odatanextlink nexthref")
	// afterParams take the id of the last item.
	afterParams  = strings.Fields("startingafter startafter afterid sinceid after")
	pageParams   = strings.Fields("page pagenumber pagenum pageno pageindex")
	offsetParams = strings.Fields("offset skip pageoffset startindex startat start")
	sizeParams   = strings.Fields("pagesize perpage limit pagelimit maxresults maxitems maxpagesize itemsperpage size top")
	totalWords   = strings.Fields("total totalcount totalentries totalitems totalresults totalelements totalsize totalrecords")
	holderWords  = strings.Fields("meta metadata links pagination paging pageinfo page pages responsemetadata resultinfo cursors")
	pagingWords  = slices.Concat(tokenWords, urlWords, pageParams, offsetParams, sizeParams, totalWords, holderWords, metaWords,
		strings.Fields("count previous prev previouscursor prevcursor hasmore more totalpages from kind apiversion object odatacontext odatametadata odatacount odatadeltalink"))
)

// PagingProperty reports whether a property of a list's answer is about one page,
// and so means nothing once all the pages are joined.
func PagingProperty(name string) bool {
	return shape.Among(name, tokenWords) || shape.Among(name, urlWords) || shape.Among(name, pageParams) || shape.Among(name, offsetParams) ||
		shape.Among(name, sizeParams) || shape.Among(name, []string{"previous", "prev", "previouscursor", "prevcursor", "hasmore"})
}

// Items returns the path from the answer of op to its array of items, and
// whether op is a list at all.
func Items(op *api.Operation) ([]string, bool) {
	body := shape.BodySchema(op.Response)
	if body != nil && body.Kind == api.Array {
		return nil, true
	}
	paged := queryParam(op, slices.Concat(tokenParams, pageParams, offsetParams, afterParams[:4])) != nil
	if shape.EndsInParam(op.Path) && !paged {
		return nil, false
	}
	path := items(body, shape.Noun(op.Path), paged)
	if path == nil {
		if holder := shape.Find(body, shape.Structured, "data", "result", "embedded", "response", "d", shape.Noun(op.Path)+"s"); holder != nil {
			if inner := items(holder.Schema, shape.Noun(op.Path), paged); inner != nil {
				path = append([]string{holder.Name}, inner...)
			}
		}
	}
	return path, path != nil
}

// Item is the schema of what op lists, and nil if it is no list.
func Item(op *api.Operation) *api.Schema {
	if path, isList := Items(op); isList {
		return shape.At(op.Response.Schema, path).Items
	}
	return nil
}

func items(body *api.Schema, noun string, paged bool) []string {
	var arrays, named []string
	others := 0
	for _, p := range shape.Properties(body) {
		switch {
		case shape.Among(p.Name, pagingWords):
		case p.Schema.Kind != api.Array:
			others++
		case shape.Among(p.Name, itemWords) || noun != "" && strings.HasSuffix(shape.Singular(shape.Fold(p.Name)), shape.Fold(noun)):
			named = append(named, p.Name)
		default:
			arrays = append(arrays, p.Name)
		}
	}
	switch {
	case len(named) > 0 && (paged || others == 0 && len(named) == 1):
		return named[:1]
	case len(named) == 0 && len(arrays) == 1 && (paged || others == 0):
		return arrays
	}
	return nil
}

// Pagings gives the ways in which a list may page by its query and its headers. The last is NoPaging.
func Pagings(op *api.Operation) []Paging {
	found := slices.Concat(byPointer(op), byLink(op), byLastID(op), byCount(op))
	if op.AnswersHeader("Link") {
		found = append(found, Paging{Style: LinkHeader})
	}
	found = append(found, Paging{Style: NoPaging})
	_, isList := Items(op)
	for i := range found {
		// The total of an object that merely has an array counts something else.
		if isList || found[i].Style != NoPaging {
			found[i].Total = Total(op)
		}
		if size := queryParam(op, sizeParams); size != nil && size.Required {
			found[i].SizeParam, found[i].Size = size.Name, pageSize(size.Schema)
		}
	}
	return found
}

// byPointer recognises an answer that names its next page.
func byPointer(op *api.Operation) (found []Paging) {
	body, token := shape.BodySchema(op.Response), queryParam(op, tokenParams)
	nextToken, next := pagingPath(body, shape.Scalar, tokenWords, 0), pagingPath(body, shape.Scalar, urlWords, 0)
	if token != nil && nextToken != nil {
		found = append(found, Paging{Style: PageToken, Param: token.Name, Next: nextToken})
	}
	if next != nil && shape.At(body, next).Kind == api.String && (token == nil || isURL(next, shape.At(body, next))) {
		found = append(found, Paging{Style: NextURL, Next: next})
	}
	if token != nil && next != nil {
		found = append(found, Paging{Style: PageToken, Param: token.Name, Next: next})
	}
	return found
}

// byLink recognises a link object, as HAL and JSON:API have them.
func byLink(op *api.Operation) []Paging {
	body := shape.BodySchema(op.Response)
	link := pagingPath(body, func(s *api.Schema) bool { return shape.Find(s, shape.Scalar, "href") != nil }, urlWords, 0)
	if link == nil {
		return nil
	}
	if object := shape.At(body, link); object.Kind == api.Object {
		link = append(link, shape.Find(object, shape.Scalar, "href").Name)
	}
	return []Paging{{Style: NextURL, Next: link}}
}

// byLastID recognises a cursor that is the id of the last item.
func byLastID(op *api.Operation) []Paging {
	after := queryParam(op, afterParams)
	if after == nil || More(op) == nil {
		return nil
	}
	return []Paging{{Style: PageToken, Param: after.Name}}
}

// byCount recognises a page number and an offset.
func byCount(op *api.Operation) (found []Paging) {
	if page := queryParam(op, pageParams); page != nil {
		found = append(found, Paging{Style: PageNumber, Param: page.Name, First: firstPage(page.Schema)})
	}
	if offset := queryParam(op, offsetParams); offset != nil && offset.Schema != nil && (isWhole(offset.Schema) || shape.Fold(offset.Name) == "offset") {
		found = append(found, Paging{Style: Offset, Param: offset.Name, First: FirstOffset(op, offset.Name)})
	}
	return found
}

// Total is where the answer of a list counts its items, or nil.
func Total(op *api.Operation) []string {
	return pagingPath(shape.BodySchema(op.Response), isWhole, totalWords, 0)
}

// More is where the answer of a list says whether a page follows, or nil.
func More(op *api.Operation) []string {
	return pagingPath(shape.BodySchema(op.Response), shape.Scalar, []string{"hasmore", "hasnext", "hasnextpage", "istruncated"}, 0)
}

func isWhole(s *api.Schema) bool { return s.Kind == api.Integer || s.Kind == api.Number }

// Beside names the other properties of the object that has a list's array.
func Beside(body *api.Schema, items []string) []string {
	if len(items) == 0 {
		return nil
	}
	names := shape.Names(shape.At(body, items[:len(items)-1]), shape.Anything)
	return slices.DeleteFunc(names, func(name string) bool { return name == shape.Last(items) })
}

// OmitsEmptyList reports a list that the spec shows to answer with nothing when it is empty: it declares
// a 204, or it pages as protobuf services do, which leave out every empty field.
func OmitsEmptyList(op *api.Operation, items []string) bool {
	_, declaresNoContent := op.Statuses[http.StatusNoContent]
	body := shape.BodySchema(op.Response)
	isOptional := len(items) == 1 && !slices.ContainsFunc(shape.Properties(body), func(p api.Property) bool { return p.Required })
	return declaresNoContent || isOptional && shape.Find(body, shape.Scalar, "nextPageToken") != nil
}

func firstPage(s *api.Schema) int {
	if s != nil && (string(s.Default) == "0" || s.Default == nil && s.Min == "0") {
		return 0
	}
	return 1
}

var countsFromOne = regexp.MustCompile(`(?i)\b(1|one)[- ](based|indexed)|\bstart(s|ing) (at|from|with) 1\b`)

// FirstOffset is the position of a list's first item: 1 in SCIM, and where the spec says so.
func FirstOffset(op *api.Operation, param string) int {
	p := queryParam(withBodyAsQuery(op), []string{shape.Fold(param)})
	if p == nil || p.Schema == nil || p.Schema.Min == "0" || string(p.Schema.Default) == "0" {
		return 0
	}
	isSCIM := shape.Fold(param) == "startindex" && shape.Find(shape.BodySchema(op.Response), shape.Anything, "Resources") != nil
	if isSCIM || p.Schema.Min == "1" || string(p.Schema.Default) == "1" || countsFromOne.MatchString(p.Description+" "+p.Schema.Description) {
		return 1
	}
	return 0
}

func isURL(path []string, s *api.Schema) bool {
	name := shape.Fold(strings.Join(path, ""))
	return strings.HasPrefix(s.Format, "ur") || strings.Contains(name, "url") || strings.Contains(name, "link") || strings.Contains(name, "href")
}

func pageSize(s *api.Schema) int {
	const usual = 100
	if s != nil {
		if limit, err := strconv.Atoi(s.Max); err == nil && limit > 0 {
			return min(limit, usual)
		}
	}
	return usual
}

func queryParam(op *api.Operation, names []string) *api.Param {
	best, rank := -1, len(names)
	for i, p := range op.Params {
		if p.In != "query" {
			continue
		}
		if at := slices.Index(names, shape.Fold(p.Name)); at >= 0 && at < rank {
			best, rank = i, at
		}
	}
	if best < 0 {
		return nil
	}
	return &op.Params[best]
}

// pagingPath finds a property in the body, or in an object of it that is about paging.
func pagingPath(body *api.Schema, test func(*api.Schema) bool, names []string, depth int) []string {
	if p := shape.Find(body, test, names...); p != nil {
		return []string{p.Name}
	}
	for _, p := range shape.Properties(body) {
		if depth < 2 && shape.Structured(p.Schema) && (shape.Among(p.Name, holderWords) || shape.Among(p.Name, wrapperWords)) {
			if rest := pagingPath(p.Schema, test, names, depth+1); rest != nil {
				return append([]string{p.Name}, rest...)
			}
		}
	}
	return nil
}

// PositionParam reports whether a query parameter says where in a list a page starts.
func PositionParam(name string) bool {
	return shape.Among(name, pageParams) || shape.Among(name, offsetParams[:3]) || shape.Among(name, tokenParams[:8])
}

// Pages is the likeliest way in which a list pages. The parameters are in the query, or else properties of the request's body.
func Pages(op *api.Operation) Paging {
	outside := Pagings(op)[0]
	if outside.Style == LinkHeader || queryParam(op, slices.Concat(tokenParams, pageParams, offsetParams)) != nil {
		return outside
	}
	flat := withBodyAsQuery(op)
	inside := Pagings(flat)[0]
	if inside.Param == "" {
		return outside
	}
	// One who sets an optional size in the body asks for that many, so the engine has to know its place.
	if size := queryParam(flat, sizeParams); size != nil && queryParam(op, sizeParams) == nil {
		inside.SizeParam = size.Name
	}
	return inside
}

// UsualPageSize is the size that the spec gives a page when none is asked for, or 0.
func UsualPageSize(op *api.Operation) int {
	size := queryParam(withBodyAsQuery(op), sizeParams)
	if size == nil || size.Schema == nil {
		return 0
	}
	usual, _ := strconv.Atoi(string(size.Schema.Default)) // anything else says nothing
	return max(usual, 0)
}

func withBodyAsQuery(op *api.Operation) *api.Operation {
	flat := *op
	flat.Params = slices.Clone(op.Params)
	for _, p := range shape.Properties(shape.BodySchema(op.Body)) {
		if shape.Scalar(p.Schema) {
			flat.Params = append(flat.Params, api.Param{Name: p.Name, In: "query", Required: p.Required, Schema: p.Schema})
		}
	}
	return &flat
}
