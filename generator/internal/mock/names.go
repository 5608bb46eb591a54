package mock

import (
	"net/url"
	"slices"
	"strings"

	"github.com/tfsmith/tfsmith/generator/internal/api"
)

// This file is about resource names, such as shelves/1/books/2.

// giveName names a new object after its path, less what precedes the first collection.
func (st *store) giveName(o *stored) {
	own, params := st.Read.API.OwnParam(), st.Read.API.PathParams()
	if own == nil || !own.EndsName || st.picks() || st.Singleton || slices.Equal(st.idPath, []string{"name"}) {
		return
	}
	above, _, _ := strings.Cut(st.Read.Path, "/{"+params[0].Name+"}")
	name, _ := url.PathUnescape(strings.TrimPrefix(st.location(o), above[:strings.LastIndex(above, "/")+1])) // it has just been escaped
	o.set([]string{"name"}, name)
}

// asWritten gives the parameters of a path that spells its names out as the spec has them, joined.
func asWritten(op *api.Operation, path map[string]string) map[string]string {
	if op.Joined == nil {
		return path
	}
	written, ids := map[string]string{}, op.PathParams()
	for _, p := range op.Joined.PathParams() {
		if ids[0].Segments == p.Segments && ids[0].Name == p.Name {
			written[p.Name], ids = path[p.Name], ids[1:]
			continue
		}
		for written[p.Name] = p.Segments; strings.Contains(p.Segments, "*"); p.Segments = strings.Replace(p.Segments, "*", "", 1) {
			written[p.Name], ids = strings.Replace(written[p.Name], "*", path[ids[0].Name], 1), ids[1:]
		}
	}
	return written
}
