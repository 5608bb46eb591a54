package lifecycle

import (
	"cmp"
	"fmt"
	"strconv"
)

// skipsCertificateCheck asks the environment only if the provider block says nothing.
func (s *Session) skipsCertificateCheck() (bool, error) {
	argument, offered := s.provider.common[insecureArgument]
	if !offered {
		return false, nil
	}
	skips, err := strconv.ParseBool(cmp.Or(s.config.At(argument).Text, s.provider.fromEnvironment(argument), "false"))
	if err != nil {
		return false, fmt.Errorf("%s must be true or false", s.Mention(argument))
	}
	return skips, nil
}
