package shape

import (
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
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
	First       int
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
	urlWords     = strings.Fields("next nexturl nextlink nextpage nextpageurl nextpagelink odatanextlink nexthref")
	pageParams   = strings.Fields("page pagenumber pagenum pageno pageindex")
	offsetParams = strings.Fields("offset skip pageoffset startindex startat start")
	sizeParams   = strings.Fields("pagesize perpage limit pagelimit maxresults maxitems maxpagesize itemsperpage size top")
	totalWords   = strings.Fields("total totalcount totalentries totalitems totalresults totalelements totalsize totalrecords")
	holderWords  = strings.Fields("meta metadata links pagination paging pageinfo page pages responsemetadata resultinfo cursors")
	pagingWords  = slices.Concat(tokenWords, urlWords, pageParams, offsetParams, sizeParams, totalWords, holderWords, metaWords,
		strings.Fields("count previous prev previouscursor prevcursor hasmore more totalpages from kind apiversion object"))
)

// PagingProperty reports whether a property of a list's answer is about one page,
// and so means nothing once all the pages are joined.
func PagingProperty(name string) bool {
	return among(name, tokenWords) || among(name, urlWords) || among(name, pageParams) || among(name, offsetParams) ||
		among(name, sizeParams) || among(name, []string{"previous", "prev", "previouscursor", "prevcursor", "hasmore"})
}

// Items returns the path from the answer of op to its array of items, and
// whether op is a list at all.
func Items(op *api.Operation) ([]string, bool) {
	body := BodySchema(op.Response)
	if body != nil && body.Kind == api.Array {
		return nil, true
	}
	paged := queryParam(op, slices.Concat(tokenParams, pageParams, offsetParams, []string{"startingafter", "afterid"})) != nil
	if EndsInParam(op.Path) && !paged {
		return nil, false
	}
	path := items(body, Noun(op.Path), paged)
	if path == nil {
		if holder := Find(body, Structured, "data", "result", "embedded", "response"); holder != nil {
			if inner := items(holder.Schema, Noun(op.Path), paged); inner != nil {
				path = append([]string{holder.Name}, inner...)
			}
		}
	}
	return path, path != nil
}

func items(body *api.Schema, noun string, paged bool) []string {
	var arrays, named []string
	others := 0
	for _, p := range Properties(body) {
		switch {
		case among(p.Name, pagingWords):
		case p.Schema.Kind != api.Array:
			others++
		case among(p.Name, itemWords) || noun != "" && strings.HasSuffix(Singular(Fold(p.Name)), Fold(noun)):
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

// PagesOutsideBody is Pages for a request whose body plays no part.
func PagesOutsideBody(op *api.Operation) Paging {
	hasLinkHeader := slices.ContainsFunc(op.ResponseHeaders, func(h string) bool { return strings.EqualFold(h, "Link") })
	paging := pagesByPointer(op)
	if paging.Style == NoPaging {
		paging = pagesByCount(op)
	}
	if paging.Style == NoPaging && hasLinkHeader {
		paging.Style = LinkHeader
	}
	// The total of an object that merely has an array counts something else.
	if _, isList := Items(op); isList || paging.Style != NoPaging {
		paging.Total = Total(op)
	}
	if size := queryParam(op, sizeParams); size != nil && size.Required {
		paging.SizeParam, paging.Size = size.Name, pageSize(size.Schema)
	}
	return paging
}

// pagesByPointer recognises an answer that names its next page.
func pagesByPointer(op *api.Operation) Paging {
	body, token := BodySchema(op.Response), queryParam(op, tokenParams)
	nextToken, next := pagingPath(body, Scalar, tokenWords), pagingPath(body, Scalar, urlWords)
	switch {
	case token != nil && nextToken != nil:
		return Paging{Style: PageToken, Param: token.Name, Next: nextToken}
	case next != nil && At(body, next).Kind == api.String && (token == nil || isURL(next, At(body, next))):
		return Paging{Style: NextURL, Next: next}
	case token != nil && next != nil:
		return Paging{Style: PageToken, Param: token.Name, Next: next}
	}
	if after := queryParam(op, []string{"startingafter", "afterid", "after"}); after != nil && pagingPath(body, Scalar, []string{"hasmore"}) != nil {
		return Paging{Style: PageToken, Param: after.Name}
	}
	return Paging{Style: NoPaging}
}

// pagesByCount recognises a page number or an offset.
func pagesByCount(op *api.Operation) Paging {
	page, offset := queryParam(op, pageParams), queryParam(op, offsetParams)
	switch {
	case page != nil:
		return Paging{Style: PageNumber, Param: page.Name, First: firstPage(page.Schema)}
	case offset != nil && offset.Schema != nil && (isWhole(offset.Schema) || Fold(offset.Name) == "offset"):
		return Paging{Style: Offset, Param: offset.Name}
	}
	return Paging{Style: NoPaging}
}

// Total is where the answer of a list counts its items, or nil.
func Total(op *api.Operation) []string {
	return pagingPath(BodySchema(op.Response), isWhole, totalWords)
}

func isWhole(s *api.Schema) bool { return s.Kind == api.Integer || s.Kind == api.Number }

// Beside names the other properties of the object that has a list's array.
func Beside(body *api.Schema, items []string) (names []string) {
	if len(items) == 0 {
		return nil
	}
	for _, p := range Properties(At(body, items[:len(items)-1])) {
		if p.Name != items[len(items)-1] {
			names = append(names, p.Name)
		}
	}
	return names
}

// OmitsEmptyList reports a list that the spec shows to answer with nothing when it is empty: it declares
// a 204, or it pages as protobuf services do, which leave out every empty field.
func OmitsEmptyList(op *api.Operation, items []string) bool {
	_, declaresNoContent := op.Statuses[http.StatusNoContent]
	body := BodySchema(op.Response)
	isOptional := len(items) == 1 && !slices.ContainsFunc(Properties(body), func(p api.Property) bool { return p.Required })
	return declaresNoContent || isOptional && Find(body, Scalar, "nextPageToken") != nil
}

func firstPage(s *api.Schema) int {
	if s != nil && (string(s.Default) == "0" || s.Default == nil && s.Min == "0") {
		return 0
	}
	return 1
}

func isURL(path []string, s *api.Schema) bool {
	name := Fold(strings.Join(path, ""))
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
		if at := slices.Index(names, Fold(p.Name)); at >= 0 && at < rank {
			best, rank = i, at
		}
	}
	if best < 0 {
		return nil
	}
	return &op.Params[best]
}

// pagingPath finds a property in the body, or in an object of it that is about paging.
func pagingPath(body *api.Schema, test func(*api.Schema) bool, names []string) []string {
	var search func(s *api.Schema, depth int) []string
	search = func(s *api.Schema, depth int) []string {
		if p := Find(s, test, names...); p != nil {
			return []string{p.Name}
		}
		for _, p := range Properties(s) {
			if depth < 2 && Structured(p.Schema) && (among(p.Name, holderWords) || among(p.Name, wrapperWords)) {
				if rest := search(p.Schema, depth+1); rest != nil {
					return append([]string{p.Name}, rest...)
				}
			}
		}
		return nil
	}
	return search(body, 0)
}

// PositionParam reports whether a query parameter says where in a list a page starts.
func PositionParam(name string) bool {
	return among(name, pageParams) || among(name, offsetParams[:3]) || among(name, tokenParams[:8])
}
