package jsonv

import "strings"

// IDInName gives "2" for the resource name "shelves/1/books/2" and the collection "books". Any other text stays as it is.
func IDInName(text, collection string) string {
	cut := strings.LastIndex(text, "/")
	if collection == "" || cut < 0 || !strings.HasSuffix("/"+text[:cut], "/"+collection) {
		return text
	}
	return text[cut+1:]
}
