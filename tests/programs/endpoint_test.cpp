#include "tests/programs/program_rig.h"

namespace revenant::testing {
namespace {

using S3Endpoint = ProgramRig;
using S3EndpointSweeps = SdkRig;

TEST_F(S3Endpoint, SpeaksS3AndNamesWhatItLacks) {
  write_scenario({"wire.py"});
  const Finished run = replay({"--json"});
  ASSERT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(notes(),
              ::testing::IsSupersetOf({"bodies", "ranges", "conditions", "batches", "descriptions",
                                       "listings", "uploads", "refusals"}));
  EXPECT_EQ(
      run.json()["not_implemented"],
      nlohmann::json({{"GET /BUCKET/KEY?acl", 1}, {"the header x-amz-write-offset-bytes*", 1}}));
  EXPECT_THAT(replay().out, HasSubstr("! the endpoint lacks GET /BUCKET/KEY?acl"));
}

TEST_F(S3EndpointSweeps, ServesBoto3) {
  write_scenario({"sdks.py", "boto3"});
  const Finished run = replay();
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, Not(HasSubstr("lacks")));
  EXPECT_THAT(notes(), ElementsAre("checked"));
}

TEST_F(S3EndpointSweeps, ServesTheAwsCommandLine) {
  write_scenario({"sdks.py", "aws"});
  const Finished run = replay();
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, Not(HasSubstr("lacks")));
  EXPECT_THAT(notes(), ElementsAre("checked"));
}

}  // namespace
}  // namespace revenant::testing
