#include <set>

#include "sim/storage/core/knobs.h"
#include "sim/storage/s3/store.h"
#include "tests/support/matchers.h"
#include "tests/support/seeded_property.h"

namespace revenant::testing {
namespace {

namespace s3 = sim::s3;
using sim::Error;

class S3 : public ::testing::Test {
 protected:
  void set(const sim::Knob& knob, std::int64_t value) {
    knobs.set(knob, value);
    store = s3::Store(knobs);
  }

  template <class Request>
  auto apply(const Request& request) {
    return store.apply(request, effect);
  }

  template <class Request>
  std::optional<Error> error_of(const Request& request) {
    const auto reply = apply(request);
    return reply ? std::nullopt : std::optional(reply.error());
  }

  s3::ETag put(const std::string& key, const std::string& body) {
    return apply(s3::PutObject{{key}, sim::Bytes(body)}).value();
  }
  std::string get(const std::string& key) {
    return std::string(apply(s3::GetObject{{key}}).value().body.view());
  }

  s3::CompleteUpload upload(const std::string& key, const std::vector<std::string>& parts) {
    s3::CompleteUpload completion{{key}, apply(s3::CreateUpload{{key}}).value(), {}};
    for (const std::string& part : parts) {
      const int number = static_cast<int>(completion.parts.size()) + 1;
      completion.parts.push_back(
          {number,
           apply(s3::UploadPart{{key}, completion.upload, number, sim::Bytes(part)}).value()});
    }
    return completion;
  }

  sim::KnobValues knobs;
  s3::Store store;
  sim::Effect effect;
};

TEST_F(S3, GivesTheETagsOfTheRealService) {
  EXPECT_EQ(put("plain", "hello").text, "5d41402abc4b2a76b9719d911017c592");
  EXPECT_EQ(apply(upload("multi", {"hello"}))->text, "62109206880d38a4010a98e11243924a-1");
  EXPECT_EQ(apply(s3::CopyObject{{"copy"}, "multi"})->etag.text,
            "5d41402abc4b2a76b9719d911017c592");
}

TEST_F(S3, HonoursConditions) {
  const s3::ETag etag = put("key", "old");
  const sim::Bytes body("new");
  EXPECT_EQ(error_of(s3::PutObject{{"key"}, body, {.if_absent = true}}),
            Error::precondition_failed);
  EXPECT_EQ(error_of(s3::PutObject{{"key"}, body, {.if_match = s3::ETag{"other"}}}),
            Error::precondition_failed);
  EXPECT_EQ(error_of(s3::PutObject{{"absent"}, body, {.if_match = etag}}), Error::not_found);
  EXPECT_EQ(error_of(s3::DeleteObject{{"key"}, s3::ETag{"other"}}), Error::precondition_failed);
  EXPECT_EQ(error_of(s3::CopyObject{{"key"}, "key"}), Error::invalid_request);
  s3::CompleteUpload completion = upload("key", {"pending"});
  completion.condition.if_absent = true;
  EXPECT_EQ(error_of(completion), Error::precondition_failed);
  EXPECT_EQ(get("key"), "old");
  EXPECT_TRUE(apply(s3::PutObject{{"key"}, body, {.if_match = etag}}));
  EXPECT_EQ(get("key"), "new");
}

TEST_F(S3, ClipsRangesAndRefusesThosePastTheEnd) {
  put("key", "abcdef");
  put("empty", "");
  EXPECT_EQ(apply(s3::GetObject{{"key"}, s3::Range{4, 100}})->body.view(), "ef");
  EXPECT_EQ(error_of(s3::GetObject{{"key"}, s3::Range{6, 1}}), Error::invalid_range);
  EXPECT_EQ(error_of(s3::GetObject{{"empty"}, s3::Range{0, 1}}), Error::invalid_range);
  EXPECT_EQ(error_of(s3::GetObject{{"absent"}}), Error::not_found);
}

TEST_F(S3, HidesAnUploadUntilAValidCompletion) {
  set(sim::store_knobs::part_size, 3);
  const s3::CompleteUpload whole = upload("key", {"abc", "de", "f"});
  const auto with_parts = [&](std::vector<s3::Part> parts) {
    return s3::CompleteUpload{{"key"}, whole.upload, std::move(parts)};
  };
  EXPECT_EQ(error_of(whole), Error::entity_too_small);
  EXPECT_EQ(error_of(with_parts({whole.parts[1], whole.parts[0]})), Error::invalid_part_order);
  EXPECT_EQ(error_of(with_parts({{1, whole.parts[1].etag}})), Error::invalid_part);
  EXPECT_EQ(error_of(with_parts({})), Error::invalid_request);
  EXPECT_EQ(error_of(s3::HeadObject{{"key"}}), Error::not_found);
  EXPECT_TRUE(apply(with_parts({whole.parts[0], whole.parts[2]})));
  EXPECT_EQ(get("key"), "abcf");
}

TEST_F(S3, ARepeatedCompletionChangesNothingWhicheverWayItAnswers) {
  for (const int succeeds : {0, 1}) {
    set(sim::store_knobs::repeated_completion_succeeds, succeeds);
    const s3::CompleteUpload completion = upload("key", {"first"});
    ASSERT_TRUE(apply(completion));
    effect.changes.clear();
    EXPECT_EQ(error_of(completion),
              succeeds == 1 ? std::nullopt : std::optional(Error::no_such_upload));
    EXPECT_TRUE(apply(s3::AbortUpload{{"key"}, completion.upload}));
    EXPECT_THAT(effect.changes, IsEmpty());
  }
}

TEST_F(S3, ARepeatedCompletionNeedsTheSamePartsAndItsOwnObject) {
  const s3::CompleteUpload first = upload("key", {"same"});
  ASSERT_TRUE(apply(first));
  s3::CompleteUpload other = first;
  other.parts[0].number = 2;
  EXPECT_EQ(error_of(other), Error::no_such_upload);
  const s3::CompleteUpload second = upload("key", {"same"});
  ASSERT_TRUE(apply(second));
  EXPECT_EQ(error_of(first), Error::no_such_upload);
  EXPECT_TRUE(apply(second));
  ASSERT_TRUE(apply(s3::DeleteObject{{"key"}}));
  EXPECT_EQ(error_of(second), Error::no_such_upload);
}

TEST_F(S3, AConditionalCompletionAfterADeleteMustBeBegunAgain) {
  const s3::ETag etag = put("key", "old");
  s3::CompleteUpload completion = upload("key", {"new"});
  ASSERT_TRUE(apply(s3::DeleteObject{{"key"}}));
  completion.condition = {.if_match = etag};
  EXPECT_EQ(error_of(completion), Error::not_found);
  completion.condition = {.if_absent = true};
  EXPECT_EQ(error_of(completion), Error::conflict);
  EXPECT_EQ(error_of(completion), Error::conflict);
  completion = upload("key", {"new"});
  completion.condition.if_absent = true;
  EXPECT_TRUE(apply(completion));
}

TEST_F(S3, ARaceRefusesEachConditionThatHoldsAndSpoilsAnUpload) {
  const s3::ETag etag = put("key", "old");
  s3::CompleteUpload completion = upload("new", {"part"});
  completion.condition.if_absent = true;
  effect = {.conflicts = true};
  EXPECT_EQ(error_of(s3::PutObject{{"key"}, {}, {.if_match = etag}}), Error::conflict);
  EXPECT_EQ(error_of(s3::PutObject{{"key"}, {}, {.if_absent = true}}), Error::precondition_failed);
  EXPECT_EQ(error_of(s3::CopyObject{{"new"}, "key", {.if_absent = true}}), Error::conflict);
  EXPECT_EQ(error_of(s3::DeleteObject{{"key"}, etag}), Error::conflict);
  EXPECT_THAT(apply(s3::DeleteObjects{{"key"}, {{"key", etag}}}).value(),
              ElementsAre(s3::Undeleted{"key", Error::conflict}));
  EXPECT_EQ(error_of(completion), Error::conflict);
  effect.conflicts = false;
  EXPECT_EQ(error_of(completion), Error::conflict);
  EXPECT_THAT(effect.changes, IsEmpty());
}

TEST_F(S3, APendingUploadMayLoseToALaterWriteOrDelete) {
  for (const int loses : {0, 1}) {
    set(sim::store_knobs::pending_upload_loses, loses);
    const s3::CompleteUpload written = upload("written", {"upload"});
    const s3::CompleteUpload deleted = upload("deleted", {"upload"});
    put("written", "put");
    ASSERT_TRUE(apply(s3::DeleteObject{{"deleted"}}));
    effect.changes.clear();
    ASSERT_TRUE(apply(written) && apply(deleted));
    EXPECT_EQ(get("written"), loses == 1 ? "put" : "upload");
    EXPECT_EQ(apply(s3::HeadObject{{"deleted"}}).has_value(), loses == 0);
    EXPECT_EQ(std::ranges::count(effect.changes, sim::StoreChange::Kind::written,
                                 &sim::StoreChange::kind),
              loses == 1 ? 0 : 2);
    EXPECT_THAT(apply(s3::ListUploads{})->uploads, IsEmpty());
  }
}

TEST_F(S3, AnUploadLosesOnlyToALaterOneAndNeverSilentlyOnACondition) {
  set(sim::store_knobs::pending_upload_loses, 1);
  const s3::CompleteUpload first = upload("key", {"first"});
  s3::CompleteUpload second = upload("key", {"second"});
  const s3::CompleteUpload third = upload("key", {"third"});
  ASSERT_TRUE(apply(first));
  second.condition.if_match = apply(third).value();
  EXPECT_EQ(error_of(second), Error::conflict);
  second.condition = {};
  ASSERT_TRUE(apply(second));
  EXPECT_EQ(get("key"), "third");
}

TEST_F(S3, AConditionalDeleteNeedsItsObject) {
  const s3::ETag etag = put("a", "1");
  put("b", "2");
  put("c", "3");
  EXPECT_TRUE(apply(s3::DeleteObject{{"c"}, s3::kAnyETag}));
  EXPECT_EQ(error_of(s3::DeleteObject{{"c"}, s3::kAnyETag}), Error::not_found);
  EXPECT_EQ(error_of(s3::DeleteObject{{"c"}, etag}), Error::not_found);
  EXPECT_THAT(
      apply(s3::DeleteObjects{{"a", "b", "c", "d"}, {{"a", etag}, {"b", etag}, {"c", etag}}})
          .value(),
      ElementsAre(s3::Undeleted{"b", Error::precondition_failed},
                  s3::Undeleted{"c", Error::not_found}));
  EXPECT_THAT(apply(s3::ListObjects{})->entries, ElementsAre(sim::DirectoryEntry{"b", 1}));
}

TEST_F(S3, ListsNoPrefixWithinWhichItStarts) {
  for (const char* key : {"l/a/1", "l/a/3", "l/b/1"}) put(key, "");
  EXPECT_THAT(apply(s3::ListObjects{"l/", true, "l/a/2"})->entries,
              ElementsAre(sim::DirectoryEntry{"l/b/", 0, true}));
  EXPECT_EQ(apply(s3::ListObjects{"l/", true, "l/a"})->entries.size(), 2);
}

TEST_F(S3, ReadsAnObjectByItsParts) {
  set(sim::store_knobs::part_size, 1);
  ASSERT_TRUE(apply(upload("key", {"abc", "de"})));
  EXPECT_EQ(apply(s3::GetObject{{"key"}, {}, {}, 2})->body.view(), "de");
  EXPECT_EQ(error_of(s3::GetObject{{"key"}, {}, {}, 3}), Error::invalid_range);
}

TEST_F(S3, AnAbortedUploadIsGone) {
  const s3::CompleteUpload completion = upload("key", {"part"});
  ASSERT_TRUE(apply(s3::AbortUpload{{"key"}, completion.upload}));
  EXPECT_EQ(error_of(completion), Error::no_such_upload);
  EXPECT_EQ(error_of(s3::UploadPart{{"key"}, completion.upload, 2, {}}), Error::no_such_upload);
  EXPECT_EQ(error_of(s3::AbortUpload{{"key"}, s3::UploadId{99}}), Error::no_such_upload);
}

TEST_F(S3, ListsUploadsByPrefixInPages) {
  set(sim::store_knobs::list_page, 2);
  for (const char* key : {"b/2", "a", "b/1", "b/1", "c"}) upload(key, {});
  const auto first = apply(s3::ListUploads{"b/"}).value();
  ASSERT_THAT(first.uploads, ElementsAre(s3::UploadName{"b/1", s3::UploadId{3}},
                                         s3::UploadName{"b/1", s3::UploadId{4}}));
  EXPECT_TRUE(first.truncated);
  const auto second = apply(s3::ListUploads{"b/", first.uploads.back()}).value();
  EXPECT_THAT(second.uploads, ElementsAre(s3::UploadName{"b/2", s3::UploadId{1}}));
  EXPECT_FALSE(second.truncated);
}

TEST_F(S3, DeletesABatchKeyByKey) {
  set(sim::store_knobs::delete_batch, 3);
  put("a", "1");
  put("b", "2");
  EXPECT_EQ(error_of(s3::DeleteObjects{{"a", "b", "c", "d"}}), Error::invalid_request);
  effect.partial = true;
  EXPECT_THAT(apply(s3::DeleteObjects{{"a", "b"}}).value(),
              ElementsAre(s3::Undeleted{"a", Error::unavailable}));
  effect.partial = false;
  EXPECT_EQ(get("a"), "1");
  EXPECT_THAT(apply(s3::DeleteObjects{{"a", "b", "absent"}}).value(), IsEmpty());
  EXPECT_THAT(apply(s3::ListObjects{})->entries, IsEmpty());
}

TEST_F(S3, PagesOfAListingAddUpToTheSortedKeys) {
  check_property(300, [&](bool delimited) {
    const auto key = rc::gen::nonEmpty(rc::gen::resize(
        5, rc::gen::container<std::string>(rc::gen::element('a', 'b', '/', '-', '0'))));
    const auto keys = *rc::gen::container<std::vector<std::string>>(key);
    const std::string prefix = *rc::gen::element("", "a", "a/");
    const auto page_size = *rc::gen::inRange<std::size_t>(1, 5);
    set(sim::store_knobs::list_page, static_cast<std::int64_t>(page_size));
    std::set<std::string> expected;
    for (const std::string& each : keys) {
      put(each, "");
      const auto slash = delimited ? each.find('/', prefix.size()) : std::string::npos;
      if (each.starts_with(prefix))
        expected.insert(slash == std::string::npos ? each : each.substr(0, slash + 1));
    }
    std::vector<std::string> listed;
    s3::ListObjects request{prefix, delimited};
    do {
      const sim::Listing page = apply(request).value();
      RC_ASSERT(page.entries.size() <= page_size);
      for (const auto& entry : page.entries) listed.push_back(entry.path);
      request.after = page.next;
    } while (!request.after.empty());
    RC_ASSERT(listed == std::vector<std::string>(expected.begin(), expected.end()));
  });
}

TEST_F(S3, KnowsWhenAnObjectHoldsTheBytesOfTwoWriters) {
  set(sim::store_knobs::part_size, 1);
  effect.actor = sim::Stamp{7};
  s3::CompleteUpload completion = upload("key", {"mine"});
  effect.actor = sim::Stamp{8};
  completion.parts.push_back(
      {2, apply(s3::UploadPart{{"key"}, completion.upload, 2, sim::Bytes("yours")}).value()});
  ASSERT_TRUE(apply(completion));
  EXPECT_EQ(effect.changes.back().owner, sim::Stamp::mixed);
}

}  // namespace
}  // namespace revenant::testing
