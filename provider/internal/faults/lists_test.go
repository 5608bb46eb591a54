package faults

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/tfsmith/tfsmith/provider/internal/acctest"
)

// TestLists has lists that are read by POST.
func TestLists(t *testing.T) {
	runTheme(t, "lists", map[string]func(*lab){
		"post-list-first-page": parts(map[string]func(*lab){
			"mapped":   findsThirdBook,
			"inferred": func(l *lab) { l.use("inferred"); findsThirdBook(l) },
			"nonsense": repeatedFullPage,
		}),
		"post-read-no-results": postReadResults,
	})
}

// serveBooks has three books, gives at most two a page, and reads its position from the body alone.
func serveBooks(l *lab) {
	for i, name := range []string{"first", "second", "third"} {
		l.api.Put(fmt.Sprint("/books/", i), object{"id": strconv.Itoa(i), "name": name})
	}
	l.api.On("POST /books/search", func(r request, _ func() answer) answer {
		offset, _ := strconv.Atoi(encode(r.Body["offset"])) // without one, the list starts at its beginning
		limit, err := strconv.Atoi(encode(r.Body["limit"]))
		if err != nil {
			limit = 2
		}
		rest := l.api.List("/books")[offset:]
		return success(rest[:min(limit, 2, len(rest))])
	})
}

func dataSource(kind string, lines ...string) string {
	return fmt.Sprintf("data %q \"a\" {\n%s\n}\n", kind, strings.Join(lines, "\n"))
}

// expectValue applies a configuration, and compares the text of an expression.
func (l *lab) expectValue(expression, want string, blocks ...string) {
	l.t.Helper()
	output := l.configure(append(blocks, "output \"it\" {\nvalue = "+expression+"\n}\n")...).Apply()
	acctest.Contains(l.t, output, fmt.Sprintf("it = %q", want))
}

func findsThirdBook(l *lab) {
	serveBooks(l)
	l.expectValue("data.lab_book.a.id", "2", dataSource("lab_book", `name = "third"`))
	acctest.Lacks(l.t, l.generated().stderr, "warning")
}

func repeatedFullPage(l *lab) {
	serveBooks(l)
	l.use("nonsense")
	acctest.Contains(l.t, l.generated().stderr, "mapping.yaml:9:", "no query parameter nonsense")
	l.expectError(l.configure(dataSource("lab_book", `name = "third"`)).attempt("plan"), "leads back to an earlier one")
}

func postReadResults(l *lab) {
	serveBooks(l)
	const names = `join(" ", data.lab_books.a.items[*].name)`
	l.expectValue(names, "first second third", dataSource("lab_books"))
	l.expectValue(names, "first", dataSource("lab_books", "limit = 1"))
	l.expectValue(names, "second", dataSource("lab_books", "offset = 1", "limit = 1"))
}
