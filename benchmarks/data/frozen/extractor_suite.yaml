description: A frozen suite for stores that rewrite what they keep. It is model-written and model-labelled, and its people are fictional.
complete_gold: 'true'
users:
- id: marit
  name: Marit
  language: en
  facts:
  - {id: f1, statement: The user keeps 140 ewes., value: '140'}
  - {id: f2, statement: The user sells lambs at the livestock auction., value: The user sells lambs at the livestock auction.}
  - {id: f3, statement: The user's farm vet is Dr. Penhale., value: Penhale}
  - {id: f4, statement: The user's farm is certified organic., value: The user's farm is certified organic.}
  - {id: f5, statement: The user's sheepdog is called Fly., value: Fly}
  - {id: f6, statement: The user's sheepdog reacts badly to ivermectin., value: The user's sheepdog reacts badly to ivermectin.}
  - {id: f7, statement: The user keeps 95 ewes., value: '95', replaces: f1}
  - {id: f8, statement: The user borrows a tractor from a neighbour., value: The user borrows a tractor from a neighbour.}
  - {id: f9, statement: The user's lower meadow floods in winter., value: The user's lower meadow floods in winter.}
  - {id: f10, statement: The user's farm vet is Dr. Osei., value: Osei, replaces: f3}
  - {id: f11, statement: The user sells lambs directly to a butcher., replaces: f2, value: The user sells lambs directly to a butcher.}
  - {id: f12, statement: The user owns a Kubota tractor., value: Kubota, replaces: f8}
  sessions:
  - id: s1
    time: 2026-02-09 19:10
    turns:
    - user: I run 140 ewes and the lambs all go through the livestock auction. I need a simple way to keep records.
      states: [f1, f2]
    - {assistant: 'One sheet for animals and one for treatments is a good start. Who has to see them?'}
    - user: Our vet, Dr. Penhale, and the inspector, since we're certified organic.
      states: [f3, f4]
    - {assistant: Then add a column for withdrawal periods.}
    - user: Put the sheepdog on there too. Her name's Fly, and ivermectin makes her really ill.
      states: [f5, f6]
    - {assistant: I'd put that warning at the top of her page.}
  - id: s2
    time: 2026-05-18 07:45
    turns:
    - user: Hay was so dear that I sold some of the flock. Down to 95 ewes.
      states: [f7]
    - {assistant: 'A hard call. Could you make more of your own this year?'}
    - user: Maybe. I've no tractor of my own, I borrow next door's. And the lower meadow is under water every winter.
      states: [f8, f9]
    - {assistant: 'Check it for debris before mowing, then.'}
    - {user: 'How dry should hay be before baling?'}
    - {assistant: Under about eighteen percent moisture for small bales.}
  - id: s3
    time: 2026-09-21 20:00
    turns:
    - user: We've changed practice, so Dr. Osei looks after the stock now.
      states: [f10]
    - {assistant: Ask for the old records to be sent across.}
    - user: Will do. I'm finished with the auction as well. A butcher in town takes every lamb straight from me.
      states: [f11]
    - {assistant: That should make prices steadier.}
    - user: It paid for a used Kubota, so no more borrowing a tractor!
      states: [f12]
  queries:
  - id: q1
    text: How many vaccine doses should I order for the flock?
    needs: {f7: '2'}
    reason: The flock size changed and is not in the request.
  - id: q2
    text: Which wormer is safe for my dog?
    needs: {f6: '2', f5: '1'}
    reason: One drug must be avoided.
  - id: q3
    text: Draft a message asking the vet to see a lame ram.
    needs: {f10: '2'}
    reason: The vet changed.
  - id: q4
    text: Write a note to my buyer that the next lambs are ready.
    needs: {f11: '2'}
    reason: The buyer changed.
- id: dominic
  name: Dominic
  language: en
  facts:
  - {id: f1, statement: The user drives a Ford Focus., value: Ford Focus}
  - {id: f2, statement: The user's accident claim is under review., value: The user's accident claim is under review.}
  - {id: f3, statement: The user's claims adjuster is Ruth Calloway., value: Ruth Calloway}
  - {id: f4, statement: The user's car insurance deductible is $750., value: $750}
  - {id: f5, statement: The user wants to be contacted by email rather than by phone., value: The user wants to be contacted by email rather than by phone.}
  - {id: f6, statement: The user's claims adjuster is Victor Huang., value: Victor Huang, replaces: f3}
  - {id: f7, statement: The user has dashcam footage of the crash., value: The user has dashcam footage of the crash.}
  - {id: f8, statement: The user has car repairs done at Bramley Motors., value: Bramley Motors}
  - {id: f9, statement: The user's accident claim has been paid., replaces: f2, value: The user's accident claim has been paid.}
  - {id: f10, statement: The user drives a Toyota RAV4., value: RAV4, replaces: f1}
  - {id: f11, statement: The user needs room for a wheelchair in the car., value: The user needs room for a wheelchair in the car.}
  sessions:
  - id: s1
    time: 2026-03-04 12:20
    turns:
    - user: Someone went into the back of my Ford Focus last week. The insurer is still reviewing the claim.
      states: [f1, f2]
    - {assistant: 'I''m sorry. Do you have a contact there, and do you know what you''d pay yourself?'}
    - user: The adjuster's Ruth Calloway, and my deductible is $750.
      states: [f3, f4]
    - {assistant: It may be worth calling for a timeline.}
    - user: I don't do calls. I want everyone to reach me by email.
      states: [f5]
    - {assistant: That gives you a paper trail too.}
  - id: s2
    time: 2026-03-27 17:05
    turns:
    - user: They've reassigned my file. Victor Huang is the adjuster from now on.
      states: [f6]
    - {assistant: Send him a short summary with any evidence.}
    - user: I've got the whole crash on dashcam. Can I pick the garage? Bramley Motors does all my repairs.
      states: [f7, f8]
    - {assistant: 'Usually you can, but check the policy wording.'}
    - {user: 'What does subrogation mean?'}
    - {assistant: Your insurer recovers its costs from whoever was responsible.}
  - id: s3
    time: 2026-05-15 09:30
    turns:
    - user: The claim money finally landed in my account.
      states: [f9]
    - {assistant: 'Good to hear. Was the car repaired?'}
    - user: Written off. I'm driving a Toyota RAV4 now.
      states: [f10]
    - {assistant: 'How are you finding it?'}
    - user: Great. Any car of mine has to fit my son's wheelchair, and this does easily.
      states: [f11]
  queries:
  - id: q1
    text: Which wiper blades fit my car?
    needs: {f10: '2'}
    reason: The car changed.
  - id: q2
    text: Write a thank-you to the person handling my claim.
    needs: {f6: '2', f9: '1'}
    reason: The adjuster changed.
  - id: q3
    text: Is a $600 dent worth claiming for?
    needs: {f4: '2'}
    reason: It depends on the deductible.
  - id: q4
    text: Book a brake check at my usual garage.
    needs: {f8: '2', f10: '1'}
    reason: The garage is not named.
- id: leila
  name: Leila
  language: en
  facts:
  - {id: f1, statement: The user's wedding venue is Thornfield Orangery., value: Thornfield Orangery}
  - {id: f2, statement: The user's wedding will have 80 guests., value: '80'}
  - {id: f3, statement: The user is engaged to Callum., value: Callum}
  - {id: f4, statement: The food at the user's wedding must be halal., value: The food at the user's wedding must be halal.}
  - {id: f5, statement: The user has singing lessons on Mondays., value: The user has singing lessons on Mondays.}
  - {id: f6, statement: The user's wedding will have 115 guests., value: '115', replaces: f2}
  - {id: f7, statement: The user has booked a DJ for the reception., value: The user has booked a DJ for the reception.}
  - {id: f8, statement: The user is going to sing at the wedding as a surprise., value: The user is going to sing at the wedding as a surprise.}
  - {id: f9, statement: The user has singing lessons on Thursdays., replaces: f5, value: The user has singing lessons on Thursdays.}
  - {id: f10, statement: The user's wedding venue is Quayside Hall., value: Quayside Hall, replaces: f1}
  - {id: f11, statement: The user has booked a ceilidh band for the reception., replaces: f7, value: The user has booked a ceilidh band for the reception.}
  - {id: f12, statement: 'The user''s wedding budget is £18,000.', value: '£18,000'}
  sessions:
  - id: s1
    time: 2026-01-12 21:00
    turns:
    - user: Callum and I are engaged! We've booked Thornfield Orangery and it'll be 80 guests.
      states: [f1, f2, f3]
    - {assistant: Congratulations! Catering is usually next.}
    - user: All the food has to be halal, that's not negotiable.
      states: [f4]
    - {assistant: 'Which evenings are free for tastings?'}
    - user: Any but Monday, which is when I have my singing lesson.
      states: [f5]
    - {assistant: I'd try two or three caterers.}
  - id: s2
    time: 2026-03-08 15:40
    turns:
    - user: The mothers got hold of the list and we're at 115 guests.
      states: [f6]
    - {assistant: 'That happens! Is the entertainment sorted?'}
    - user: We've booked a DJ for the reception. And I'm going to sing a song on the day. It's a surprise, so shh.
      states: [f7, f8]
    - {assistant: Lovely. Your teacher can help choose a key.}
    - user: She will. She's moved my lessons to Thursdays, by the way.
      states: [f9]
    - {assistant: Noted.}
  - id: s3
    time: 2026-04-26 11:15
    turns:
    - user: The orangery was too small in the end. We've signed with Quayside Hall instead.
      states: [f10]
    - {assistant: Remember to tell your suppliers.}
    - user: It has a real dance floor, so we cancelled the DJ and booked a ceilidh band.
      states: [f11]
    - {assistant: 'How are the costs looking?'}
    - user: Our budget for the whole wedding is £18,000 and we're just inside it.
      states: [f12]
  queries:
  - id: q1
    text: Write an enquiry to a caterer for the big day.
    needs: {f4: '2', f6: '2', f10: '1'}
    reason: The diet, headcount and place are not in the request.
  - id: q2
    text: Where should the florist deliver?
    needs: {f10: '2'}
    reason: The venue changed.
  - id: q3
    text: Which evening should I keep clear of dress fittings?
    needs: {f9: '2'}
    reason: The lesson day changed.
  - id: q4
    text: Add the evening entertainment to the running order.
    needs: {f11: '2', f8: '1'}
    reason: The entertainment changed.
- id: wenjing
  name: 文静
  language: zh
  facts:
  - {id: f1, statement: 用户的儿子在学大提琴。, value: 大提琴}
  - {id: f2, statement: 用户儿子的琴课老师是裴老师。, value: 裴老师}
  - {id: f3, statement: 用户儿子的琴课在周六上午。, value: 用户儿子的琴课在周六上午。}
  - {id: f4, statement: 用户儿子的琴是租来的。, value: 用户儿子的琴是租来的。}
  - {id: f5, statement: 用户家晚上八点以后不能练琴。, value: 用户家晚上八点以后不能练琴。}
  - {id: f6, statement: 用户儿子的琴课在周三傍晚。, replaces: f3, value: 用户儿子的琴课在周三傍晚。}
  - {id: f7, statement: 用户儿子的琴课每节350元。, value: '350'}
  - {id: f8, statement: 用户的儿子上台容易紧张。, value: 用户的儿子上台容易紧张。}
  - {id: f9, statement: 用户儿子的琴课老师是尹老师。, value: 尹老师, replaces: f2}
  - {id: f10, statement: 用户儿子的琴是自家买的。, replaces: f4, value: 用户儿子的琴是自家买的。}
  - {id: f11, statement: 用户的儿子在准备四级考试。, value: 四级}
  sessions:
  - id: s1
    time: 2026-02-21 20:30
    turns:
    - user: 我儿子跟着裴老师学大提琴，每周六上午上课。
      states: [f1, f2, f3]
    - {assistant: 挺好的，家里有琴可以练吗？}
    - user: 有，跟琴行租的。就是楼下有老人，晚上八点以后不能练。
      states: [f4, f5]
    - {assistant: 那可以安排在晚饭前。}
    - {user: 松香多久擦一次？}
    - {assistant: 一般练两三次擦一回就够了。}
  - id: s2
    time: 2026-04-14 12:40
    turns:
    - user: 周末排不开，琴课挪到周三傍晚了。一节350，真不便宜。
      states: [f6, f7]
    - {assistant: 可以录下课堂要点，回家照着练。}
    - user: 好主意。这孩子一上台就紧张，手心全是汗。
      states: [f8]
    - {assistant: 先在家人面前多演几次会有帮助。}
    - {user: 行，这周末就试试。}
    - {assistant: 记得先夸做得好的地方。}
  - id: s3
    time: 2026-07-05 10:00
    turns:
    - user: 裴老师出国了，现在换尹老师教，时间和价钱都没变。
      states: [f9]
    - {assistant: 孩子适应吗？}
    - user: 挺适应的。租的琴也退了，给他买了一把。
      states: [f10]
    - {assistant: 有了新琴，练起来更有劲头。}
    - user: 是啊，他正备考四级呢。
      states: [f11]
  queries:
  - id: q1
    text: 帮我给孩子的老师写条请假消息。
    needs: {f9: '2', f6: '1'}
    reason: 老师和时间都变过。
  - id: q2
    text: 给孩子排个每天的练习时间表。
    needs: {f5: '2', f11: '1'}
    reason: 练琴时间有限制。
  - id: q3
    text: 下个月有几次琴课，一共要交多少钱？
    needs: {f7: '2', f6: '2'}
    reason: 请求里没有单价和上课日。
  - id: q4
    text: 这个月还要给琴行交租金吗？
    needs: {f10: '2'}
    reason: 琴的来源变过。
- id: guoliang
  name: 国梁
  language: zh
  facts:
  - {id: f1, statement: 用户在和装修公司打官司。, value: 用户在和装修公司打官司。}
  - {id: f2, statement: 用户的代理律师是崔律师。, value: 崔律师}
  - {id: f3, statement: 用户索赔六万元。, value: 六万}
  - {id: f4, statement: 用户不接受调解。, value: 用户不接受调解。}
  - {id: f5, statement: 用户的案子定在6月10日开庭。, value: 6月10日}
  - {id: f6, statement: 用户索赔九万元。, value: 九万, replaces: f3}
  - {id: f7, statement: 用户保留着全部转账记录。, value: 用户保留着全部转账记录。}
  - {id: f8, statement: 用户希望法律问题用大白话解释。, value: 用户希望法律问题用大白话解释。}
  - {id: f9, statement: 用户的案子定在7月22日开庭。, value: 7月22日, replaces: f5}
  - {id: f10, statement: 用户愿意接受调解。, replaces: f4, value: 用户愿意接受调解。}
  - {id: f11, statement: 用户的证人是水电工老范。, value: 老范}
  sessions:
  - id: s1
    time: 2026-03-16 19:00
    turns:
    - user: 装修公司干一半撂挑子，我把他们告了，请的崔律师代理。
      states: [f1, f2]
    - {assistant: 您的诉求是什么？}
    - user: 要他们赔六万。调解我是不接受的，就等判。
      states: [f3, f4]
    - {assistant: 明白，那证据要准备扎实。}
    - {user: 诉讼费是谁出？}
    - {assistant: 通常原告先交，最后由败诉方承担。}
  - id: s2
    time: 2026-04-28 21:15
    turns:
    - user: 传票到了，6月10日开庭。鉴定出来防水也不合格，索赔加到九万了。
      states: [f5, f6]
    - {assistant: 付款方面有凭证吗？}
    - user: 每一笔转账记录我都留着。
      states: [f7]
    - {assistant: 很好，质证时要说明真实性、合法性和关联性。}
    - user: 听不懂，以后法律上的事都给我用大白话讲。
      states: [f8]
    - {assistant: 好，就是说清东西是真的、来路正、跟这事有关。}
  - id: s3
    time: 2026-06-03 08:50
    turns:
    - user: 法院通知延期，改到7月22日了。
      states: [f9]
    - {assistant: 又要多等一阵了。}
    - user: 拖得我也累了，现在要是调解，我愿意。
      states: [f10]
    - {assistant: 可以两手准备。有人能替您作证吗？}
    - user: 有，水电工老范给我当证人。
      states: [f11]
  queries:
  - id: q1
    text: 我该请哪天的假去法院？
    needs: {f9: '2'}
    reason: 开庭日期变过。
  - id: q2
    text: 对方想坐下来谈，帮我回个话。
    needs: {f10: '2', f6: '1'}
    reason: 用户的态度变过。
  - id: q3
    text: 写个出庭备忘：哪天去、带什么、叫上谁。
    needs: {f7: '2', f11: '2', f9: '2'}
    reason: 证据分散在两次对话里，日期也变过。
  - id: q4
    text: 按我要的金额算算诉讼费。
    needs: {f6: '2'}
    reason: 金额变过。
- id: shuhua
  name: 淑华
  language: zh
  facts:
  - {id: f1, statement: 用户家用燃气壁挂炉取暖。, value: 燃气壁挂炉}
  - {id: f2, statement: 用户去营业厅交电费。, value: 用户去营业厅交电费。}
  - {id: f3, statement: 用户家有五口人。, value: 五口}
  - {id: f4, statement: 用户的母亲在家用制氧机，不能断电。, value: 用户的母亲在家用制氧机，不能断电。}
  - {id: f5, statement: 用户家按单一电价计费。, value: 用户家按单一电价计费。}
  - {id: f6, statement: 用户家按峰谷电价计费。, replaces: f5, value: 用户家按峰谷电价计费。}
  - {id: f7, statement: 用户家的电表在丈夫名下。, value: 用户家的电表在丈夫名下。}
  - {id: f8, statement: 用户想把每月电费控制在400元以内。, value: '400'}
  - {id: f9, statement: 用户家用空气源热泵取暖。, value: 空气源热泵, replaces: f1}
  - {id: f10, statement: 用户用支付宝自动缴电费。, value: 支付宝, replaces: f2}
  - {id: f11, statement: 用户家屋顶装了光伏板。, value: 用户家屋顶装了光伏板。}
  sessions:
  - id: s1
    time: 2026-01-19 14:00
    turns:
    - user: 我们家五口人，冬天烧燃气壁挂炉取暖，开销太大了。
      states: [f1, f3]
    - {assistant: 电费是怎么算、怎么交的？}
    - user: 单一电价，全天一个价。我每个月跑营业厅交。
      states: [f2, f5]
    - {assistant: 记得留点余额，免得欠费。}
    - user: 那可不敢欠，我妈在家吸着制氧机，一刻都不能断电。
      states: [f4]
    - {assistant: 建议向供电公司登记这个情况。}
  - id: s2
    time: 2026-05-09 16:25
    turns:
    - user: 峰谷电价办下来了，这个月已经按新的算。电表是我老公的名字，还得拉着他去签字。
      states: [f6, f7]
    - {assistant: 那洗衣、烧水可以挪到夜里。}
    - user: 嗯，我的目标是每月电费不超过400。
      states: [f8]
    - {assistant: 可以每周看一次表。}
    - {user: 电视待机费电吗？}
    - {assistant: 很少，一个月一般不到一度。}
  - id: s3
    time: 2026-10-24 09:35
    turns:
    - user: 壁挂炉拆了，今年取暖用空气源热泵。屋顶还顺便装了光伏板。
      states: [f9, f11]
    - {assistant: 改动不小，冬天留意一下用电量。}
    - user: 好。闺女给我设了支付宝自动缴电费，再也不用跑营业厅了。
      states: [f10]
    - {assistant: 这样省心多了。}
    - {user: 可不是，排队排怕了。}
  queries:
  - id: q1
    text: 入冬前取暖设备要怎么保养？
    needs: {f9: '2'}
    reason: 设备换过。
  - id: q2
    text: 通知说明天检修停电，我要准备什么？
    needs: {f4: '2'}
    reason: 家里有不能停的设备。
  - id: q3
    text: 热水器几点开最省钱？
    needs: {f6: '2', f11: '1'}
    reason: 计价方式变过。
  - id: q4
    text: 去哪里查我的电费扣款记录？
    needs: {f10: '2'}
    reason: 缴费方式变过。
