package blobstore

// This file tells what an error of S3 means.

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/aws/smithy-go"
	smithyhttp "github.com/aws/smithy-go/transport/http"
)

const (
	keyVariables = "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"

	lacksPut  = "the keys lack the permission s3:PutObject"
	lacksList = "the keys lack the permission s3:ListBucket, without which S3 denies a request for a missing file"
	// S3 gives the same answer for both, so as not to tell which files there are.
	lacksGetOrList = "the keys lack the permission s3:GetObject or, if the file is missing, s3:ListBucket"
)

// answer is an error that the server sent. Its status is 0 for any other.
type answer struct {
	status        int
	code, message string
	// region is the bucket's, if the server tells it.
	region string
}

func answerOf(err error) (a answer) {
	if response, ok := errors.AsType[*smithyhttp.ResponseError](err); ok {
		a.status = response.HTTPStatusCode()
		a.region = response.Response.Header.Get("X-Amz-Bucket-Region")
	}
	if api, ok := errors.AsType[smithy.APIError](err); ok {
		a.code, a.message = api.ErrorCode(), api.ErrorMessage()
	}
	return a
}

func (a answer) Error() string {
	return strings.TrimSuffix(fmt.Sprintf("%d %s: %s", a.status, a.code, a.message), ": ")
}

func (a answer) is(codes ...string) bool { return slices.Contains(codes, a.code) }

// mayPass reports an answer that another try may not get.
func (a answer) mayPass() bool {
	switch a.status {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return true
	case http.StatusNotImplemented, http.StatusInsufficientStorage:
		return false
	}
	return a.status < http.StatusMultipleChoices || a.status >= http.StatusInternalServerError ||
		a.is("RequestTimeout", "IncompleteBody", "BadDigest", "SlowDown", "KMS.ThrottlingException")
}

// explain picks out the errors that more tries cannot mend. If access is denied, the cause is lack.
func (s *s3Folder) explain(err error, lack string) error {
	a := answerOf(err)
	region := s.client.Options().Region
	switch {
	case a.status == 0 && region == "" && strings.Contains(err.Error(), "region"):
		return &DeniedError{"no region is set; add region=… to the store's URL", err}
	case a.mayPass():
		return err
	case a.is("NoSuchBucket"), a.status == http.StatusNotFound && lack == lacksPut:
		return &DeniedError{fmt.Sprintf("there is no bucket %q", s.bucket), a}
	case a.status == http.StatusNotFound:
		return errAbsent
	case a.is("PermanentRedirect", "AuthorizationHeaderMalformed", "IllegalLocationConstraintException"),
		a.status == http.StatusMovedPermanently:
		return &DeniedError{fmt.Sprintf("the bucket is not in the region %q; set region=%s in the store's URL",
			region, cmp.Or(a.region, "…")), a}
	case a.is("InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken"), a.status == http.StatusUnauthorized:
		return &DeniedError{"the keys are wrong; check " + keyVariables, a}
	case a.is("ExpiredToken", "TokenRefreshRequired"):
		return &DeniedError{"the keys have expired", a}
	case a.is("RequestTimeTooSkewed"):
		return &DeniedError{"this machine's clock is too far from the store's", a}
	case a.is("AccessDenied", "Forbidden"):
		return &DeniedError{lack, a}
	}
	return &DeniedError{"the store refuses the request", a}
}
