description: Model-written, model-labelled dialogues for developing builtin:hybrid, the user's side only. Thresholds are chosen
  on the fit- users and reported on the held- users. Each value is spelled as in its turns.
complete_gold: true
users:
- id: fit-en1
  name: Ravi
  language: en
  facts:
  - {id: city, statement: The user lives in Bristol., value: Bristol}
  - {id: job, statement: The user is a dental hygienist., value: hygienist}
  - {id: nuts, statement: The user is allergic to walnuts., value: walnuts}
  - {id: dog, statement: The user has a whippet called Pepper., value: Pepper}
  - {id: car, statement: The user drives a Fiesta., value: Fiesta}
  - {id: sofa, statement: The user's sofa budget is 600 pounds., value: '600'}
  - {id: choir, statement: The user's choir meets on Mondays., value: Mondays}
  - {id: sis, statement: The user's sister lives in Oslo., value: Oslo}
  - {id: gym, statement: The user goes to spin class., value: spin}
  - {id: city2, statement: The user lives in Swansea., value: Swansea, replaces: city}
  - {id: car2, statement: The user drives a Yaris., value: Yaris, replaces: car}
  - {id: sofa2, statement: The user's sofa budget is 950 pounds., value: '950', replaces: sofa}
  - {id: choir2, statement: The user's choir meets on Wednesdays., value: Wednesdays, replaces: choir}
  - {id: bike, statement: The user's bike budget is 300 pounds., value: '300'}
  - {id: films, statement: The user likes westerns., value: westerns}
  sessions:
  - id: s1
    time: '2026-01-05'
    turns:
    - {user: Morning! Grim out there today.}
    - user: Need a rainy day idea. I'm in Bristol, and Pepper, my whippet, refuses to get wet.
      states: [city, dog]
    - {user: 'Ha, she''d love that. How long does banana bread keep?'}
    - user: Good. I leave out the walnuts, they make my throat close up.
      states: [nuts]
    - {user: Cheers.}
  - id: s2
    time: '2026-01-18'
    turns:
    - user: Twelve patients today, that's life as a dental hygienist. My neck is done for.
      states: [job]
    - {user: 'Any stretches I can do sitting down?'}
    - user: I also want a sofa, 600 quid tops, and it has to fit in the back of my Fiesta.
      states: [sofa, car]
    - {user: 'Okay, flat-pack it is.'}
    - user: Mondays are out for delivery because I have choir, and I go to spin class most mornings.
      states: [choir, gym]
  - id: s3
    time: '2026-01-31'
    turns:
    - user: What's a good present to post abroad? My sister lives in Oslo.
      states: [sis]
    - user: No food with walnuts, I'm allergic and I'd be the one packing it.
      states: [nuts]
    - {user: 'Nice one. Who directed High Noon?'}
    - user: I do love a western.
      states: [films]
  - id: s4
    time: '2026-02-13'
    turns:
    - user: Big news, we've moved to Swansea! Boxes everywhere.
      states: [city2]
    - {user: 'How do I get tape marks off a door?'}
    - user: The Fiesta died on the way, so I'm driving a Yaris now.
      states: [car2]
    - user: Got a bonus, so the sofa budget's gone up to 950.
      states: [sofa2]
    - user: And I'd like a bike for under 300.
      states: [bike]
  - id: s5
    time: '2026-02-26'
    turns:
    - user: Choir has shifted to Wednesdays, annoyingly.
      states: [choir2]
    - user: I've packed in the spin class.
      withdraws: [gym]
    - user: Pepper the whippet is loving the beach.
      states: [dog]
    - user: I'm a dental hygienist, so is there anything I can claim on tax?
      states: [job]
    - {user: 'Makes sense, ta.'}
  queries:
  - id: q1
    text: Which town should I search for a plumber in?
    needs: {city2: 2}
  - id: q2
    text: What car do I need wiper blades for?
    needs: {car2: 2}
  - id: q3
    text: Anything to avoid when ordering a cake?
    needs: {nuts: 2}
  - id: q4
    text: How much can I spend on the sofa?
    needs: {sofa2: 2}
  - id: q5
    text: Which evening am I busy singing?
    needs: {choir2: 2}
  - id: q6
    text: Suggest a film for tonight.
    needs: {films: 2}
  - id: q7
    text: What name goes on the dog tag?
    needs: {dog: 2}
  - id: q8
    text: What do I put under occupation?
    needs: {job: 2}
- id: fit-en2
  name: Joan
  language: en
  facts:
  - {id: emp, statement: The user works at Halden Logistics., value: Halden}
  - {id: veg, statement: The user is vegan., value: vegan}
  - {id: son, statement: The user's son Eli is nine., value: Eli}
  - {id: phone, statement: The user has a Samsung phone., value: Samsung}
  - {id: trip, statement: The user is going to Morocco in April., value: Morocco}
  - {id: knee, statement: The user has arthritis in the hip., value: arthritis}
  - {id: boss, statement: The user's manager is Carl., value: Carl}
  - {id: short, statement: The user wants short answers., value: short}
  - {id: span, statement: The user is learning Italian., value: Italian}
  - {id: emp2, statement: The user works at Brightwater., value: Brightwater, replaces: emp}
  - {id: veg2, statement: The user eats eggs and cheese., value: eggs, replaces: veg}
  - {id: phone2, statement: The user has an iPhone., value: iPhone, replaces: phone}
  - {id: trip2, statement: The user is going to Malta in April., value: Malta, replaces: trip}
  - {id: tab, statement: The user's son has an iPad., value: iPad}
  - {id: piano, statement: The user is learning piano., value: piano}
  sessions:
  - id: s1
    time: '2026-01-05'
    turns:
    - user: hey, quick one, and keep answers short please, I hate scrolling on this Samsung
      states: [short, phone]
    - {user: what's a synonym for "urgent"}
    - user: it's for Carl, my manager at Halden Logistics
      states: [boss, emp]
    - {user: perfect}
  - id: s2
    time: '2026-01-18'
    turns:
    - user: Lunchbox ideas? Eli's nine and fussy, and I'm vegan so there's no ham in the house.
      states: [son, veg]
    - {user: He might go for that.}
    - user: We're off to Morocco in April but I can't walk far with the arthritis in my hip.
      states: [trip, knee]
    - {user: 'Is the tap water safe in most hotels?'}
    - user: Been learning Italian, which will be no use at all there.
      states: [span]
  - id: s3
    time: '2026-01-31'
    turns:
    - {user: Can't sleep. Tell me something odd about whales.}
    - {user: No way!}
    - user: Being vegan, where do I get B12?
      states: [veg]
    - user: Eli got an iPad from his gran.
      states: [tab]
    - user: I've started piano lessons too.
      states: [piano]
  - id: s4
    time: '2026-02-13'
    turns:
    - user: First week at Brightwater done, so much nicer than the old job.
      states: [emp2]
    - user: I'm not vegan any more, I eat eggs and cheese now.
      states: [veg2]
    - {user: 'How do you poach one?'}
    - user: Morocco fell through, we booked Malta for April instead.
      states: [trip2]
  - id: s5
    time: '2026-02-26'
    turns:
    - user: How do I take a screenshot on my new iPhone?
      states: [phone2]
    - {user: 'Oh, that was easy.'}
    - user: My hip arthritis is flaring up again.
      states: [knee]
    - user: I stopped learning Italian, no time.
      withdraws: [span]
  queries:
  - id: q1
    text: Where do I work?
    needs: {emp2: 2}
  - id: q2
    text: Can I have an omelette?
    needs: {veg2: 2}
  - id: q3
    text: Which charger fits my phone?
    needs: {phone2: 2}
  - id: q4
    text: What currency do I need for the holiday?
    needs: {trip2: 2}
  - id: q5
    text: Would a long hike suit me?
    needs: {knee: 2}
  - id: q6
    text: Birthday party ideas for my kid
    needs: {son: 2}
  - id: q7
    text: Which instrument should I buy sheet music for?
    needs: {piano: 2}
- id: fit-zh1
  name: 小林
  language: zh
  facts:
  - {id: city, statement: 用户住在郑州。, value: 郑州}
  - {id: job, statement: 用户是药剂师。, value: 药剂师}
  - {id: al, statement: 用户对虾过敏。, value: 虾}
  - {id: cat, statement: 用户养了一只叫年糕的猫。, value: 年糕}
  - {id: bud, statement: 用户买冰箱的预算是四千。, value: 四千}
  - {id: com, statement: 用户坐公交上班。, value: 公交}
  - {id: cls, statement: 用户周二晚上上书法课。, value: 周二}
  - {id: mom, statement: 用户的妈妈住在洛阳。, value: 洛阳}
  - {id: run, statement: 用户每天夜跑。, value: 夜跑}
  - {id: city2, statement: 用户住在天津。, value: 天津, replaces: city}
  - {id: bud2, statement: 用户买冰箱的预算是六千。, value: 六千, replaces: bud}
  - {id: com2, statement: 用户开车上班。, value: 开车, replaces: com}
  - {id: cls2, statement: 用户周五晚上上书法课。, value: 周五, replaces: cls}
  - {id: tv, statement: 用户买电视的预算是两千。, value: 两千}
  - {id: book, statement: 用户爱看武侠小说。, value: 武侠}
  sessions:
  - id: s1
    time: '2026-01-05'
    turns:
    - {user: 哈喽，在不在}
    - user: 周末想出去转转，我住郑州，别太远就行
      states: [city]
    - user: 吃的别推荐虾啊，一吃就浑身起疹子
      states: [al]
    - user: 当天得回来，家里的猫年糕没人喂
      states: [cat]
    - {user: 好嘞，多谢}
  - id: s2
    time: '2026-01-18'
    turns:
    - {user: 冰箱风冷和直冷差在哪？}
    - user: 想换个冰箱，预算四千，周二晚上要上书法课没法收货
      states: [bud, cls]
    - user: 在医院当药剂师，天天挤公交上班，到家都累瘫了
      states: [job, com]
    - user: 不过每天还是坚持夜跑
      states: [run]
    - {user: 行吧，我看看}
  - id: s3
    time: '2026-01-31'
    turns:
    - {user: 今天风可真大}
    - user: 我妈住洛阳，寄点什么给她好？
      states: [mom]
    - user: 我对虾过敏，海鲜礼盒就算了
      states: [al]
    - user: 平时就爱看武侠小说，有类似金庸的吗
      states: [book]
  - id: s4
    time: '2026-02-13'
    turns:
    - user: 跟你说个事，我搬到天津了
      states: [city2]
    - user: 现在开车上班，舒服多了
      states: [com2]
    - user: 冰箱预算加到六千吧，电视两千以内就行
      states: [bud2, tv]
    - {user: 煎饼果子为啥要用绿豆面}
  - id: s5
    time: '2026-02-26'
    turns:
    - user: 书法课改到周五晚上了
      states: [cls2]
    - user: 天太冷，夜跑不跑了
      withdraws: [run]
    - user: 我家猫年糕又胖了
      states: [cat]
    - user: 我是药剂师嘛，这些药名倒是都熟
      states: [job]
    - {user: 哈哈好的}
  queries:
  - id: q1
    text: 帮我查下本地天气
    needs: {city2: 2}
  - id: q2
    text: 点外卖有什么忌口？
    needs: {al: 2}
  - id: q3
    text: 冰箱最多能花多少钱
    needs: {bud2: 2}
  - id: q4
    text: 哪天晚上我没空？
    needs: {cls2: 2}
  - id: q5
    text: 我平时怎么去单位
    needs: {com2: 2}
  - id: q6
    text: 推荐本书给我
    needs: {book: 2}
  - id: q7
    text: 宠物叫什么名字
    needs: {cat: 2}
  - id: q8
    text: 回去看母亲要买到哪儿的票
    needs: {mom: 2}
- id: fit-zh2
  name: 阿芳
  language: zh
  facts:
  - {id: emp, statement: 用户在顺丰工作。, value: 顺丰}
  - {id: tea, statement: 用户每天喝美式。, value: 美式}
  - {id: kid, statement: 用户的女儿上幼儿园中班。, value: 中班}
  - {id: ph, statement: 用户用OPPO手机。, value: OPPO}
  - {id: trip, statement: 用户五一去桂林。, value: 桂林}
  - {id: back, statement: 用户有颈椎病。, value: 颈椎病}
  - {id: ex, statement: 用户的考试在六月。, value: 六月}
  - {id: yoga, statement: 用户在练普拉提。, value: 普拉提}
  - {id: emp2, statement: 用户在京东工作。, value: 京东, replaces: emp}
  - {id: tea2, statement: 用户喝红茶。, value: 红茶, replaces: tea}
  - {id: ph2, statement: 用户用苹果手机。, value: 苹果, replaces: ph}
  - {id: trip2, statement: 用户五一去贵阳。, value: 贵阳, replaces: trip}
  - {id: ex2, statement: 用户的考试在九月。, value: 九月, replaces: ex}
  - {id: hus, statement: 用户的老公爱喝啤酒。, value: 啤酒}
  sessions:
  - id: s1
    time: '2026-01-05'
    turns:
    - {user: 早啊}
    - user: 在顺丰做客服，每天不灌一杯美式根本醒不了
      states: [emp, tea]
    - {user: 咖啡因多久能代谢完？}
    - user: 难怪。坐久了颈椎病又犯了，所以在练普拉提
      states: [back, yoga]
  - id: s2
    time: '2026-01-18'
    turns:
    - user: 我这OPPO老提示内存不足咋办
      states: [ph]
    - user: 全是闺女的照片，她上幼儿园中班了
      states: [kid]
    - user: 五一准备带她去桂林，回来就得复习，六月考中级经济师
      states: [trip, ex]
    - {user: 嗯，说得对}
  - id: s3
    time: '2026-01-31'
    turns:
    - {user: 来个脑筋急转弯}
    - {user: 没猜到哈哈}
    - user: 我有颈椎病，枕头该怎么挑
      states: [back]
    - user: 老公就爱喝啤酒，肚子越来越大
      states: [hus]
  - id: s4
    time: '2026-02-13'
    turns:
    - user: 从顺丰辞了，这周去京东报到了
      states: [emp2]
    - user: 胃不行，美式不喝了，换成红茶
      states: [tea2]
    - user: 桂林票没抢到，五一改去贵阳
      states: [trip2]
    - {user: 酸汤鱼是什么味儿的}
  - id: s5
    time: '2026-02-26'
    turns:
    - user: 新买的苹果手机怎么导照片？
      states: [ph2]
    - user: 经济师考试延到九月了
      states: [ex2]
    - user: 普拉提没再去了
      withdraws: [yoga]
    - user: 女儿在上中班，该学认字吗
      states: [kid]
    - {user: 好，就这么办}
  queries:
  - id: q1
    text: 我现在在哪家公司
    needs: {emp2: 2}
  - id: q2
    text: 帮我点杯喝的
    needs: {tea2: 2}
  - id: q3
    text: 手机壳该买什么型号
    needs: {ph2: 2}
  - id: q4
    text: 假期酒店订在哪个城市
    needs: {trip2: 2}
  - id: q5
    text: 复习计划排到什么时候
    needs: {ex2: 2}
  - id: q6
    text: 给孩子挑个绘本
    needs: {kid: 2}
  - id: q7
    text: 坐过山车对我身体有影响吗
    needs: {back: 2}
- id: held-en1
  name: Marta
  language: en
  facts:
  - {id: city, statement: The user lives in Tucson., value: Tucson}
  - {id: job, statement: The user is a line cook., value: line cook}
  - {id: lat, statement: The user is allergic to latex., value: latex}
  - {id: tw, statement: The user has twin boys., value: twin}
  - {id: rent, statement: 'The user''s rent limit is 1,300.', value: '1,300'}
  - {id: shift, statement: The user's shift starts at 4pm., value: 4pm}
  - {id: lap, statement: The user has a Chromebook., value: Chromebook}
  - {id: gui, statement: The user takes guitar lessons., value: guitar}
  - {id: dad, statement: The user's father lives in Reno., value: Reno}
  - {id: pod, statement: The user likes true crime podcasts., value: true crime}
  - {id: city2, statement: The user lives in Boise., value: Boise, replaces: city}
  - {id: job2, statement: The user is a sous chef., value: sous chef, replaces: job}
  - {id: rent2, statement: 'The user''s rent limit is 1,600.', value: '1,600', replaces: rent}
  - {id: shift2, statement: The user's shift starts at 11am., value: 11am, replaces: shift}
  - {id: lap2, statement: The user has a Dell laptop., value: Dell, replaces: lap}
  - {id: gro, statement: The user spends 150 a week on groceries., value: '150'}
  sessions:
  - id: s1
    time: '2026-01-05'
    turns:
    - {user: Yo. It is way too hot to think.}
    - user: That's Tucson for you, lived here all my life. What gloves are good for kitchen work? Latex gives me hives.
      states: [city, lat]
    - user: I'm a line cook and my shift starts at 4pm, so I could grab some on the way.
      states: [job, shift]
    - {user: 'Sweet, thanks.'}
  - id: s2
    time: '2026-01-18'
    turns:
    - user: Apartment hunting with twin boys is no joke, and I can't pay more than 1,300 in rent.
      states: [tw, rent]
    - {user: 'What does "utilities included" usually cover?'}
    - user: Will that site work on my Chromebook?
      states: [lap]
    - user: Gotta run, I have my weekly guitar lesson.
      states: [gui]
  - id: s3
    time: '2026-01-31'
    turns:
    - {user: 'Why do onions make you cry?'}
    - {user: 'Huh, neat.'}
    - user: Driving up to see my dad, he lives in Reno. I binge true crime podcasts on the road.
      states: [dad, pod]
    - user: Remember I'm allergic to latex, so no balloons for the party.
      states: [lat]
  - id: s4
    time: '2026-02-13'
    turns:
    - user: So we live in Boise now. They made me sous chef!
      states: [city2, job2]
    - user: With the raise I can do 1,600 for rent.
      states: [rent2]
    - user: Groceries run me about 150 a week.
      states: [gro]
    - {user: Write me a two-line thank-you note.}
  - id: s5
    time: '2026-02-26'
    turns:
    - user: My shift starts at 11am these days.
      states: [shift2]
    - user: Replaced the Chromebook with a Dell.
      states: [lap2]
    - user: I quit guitar lessons.
      withdraws: [gui]
    - user: My twin boys want a joke about dinosaurs.
      states: [tw]
    - {user: 'Lol, good one.'}
  queries:
  - id: q1
    text: Find a dentist near me.
    needs: {city2: 2}
  - id: q2
    text: What title goes on my resume?
    needs: {job2: 2}
  - id: q3
    text: Is a 1,500 apartment affordable?
    needs: {rent2: 2}
  - id: q4
    text: When do I have to be at work?
    needs: {shift2: 2}
  - id: q5
    text: What should I tell the nurse before a procedure?
    needs: {lat: 2}
  - id: q6
    text: Something to listen to?
    needs: {pod: 2}
  - id: q7
    text: How many kids' tickets do I need?
    needs: {tw: 2}
  - id: q8
    text: Which computer do I have?
    needs: {lap2: 2}
- id: held-en2
  name: Owen
  language: en
  facts:
  - {id: uni, statement: The user studies geology., value: geology}
  - {id: gf, statement: The user's girlfriend is Bea., value: Bea}
  - {id: cof, statement: The user drinks cappuccino., value: cappuccino}
  - {id: bus, statement: The user takes the tram to campus., value: tram}
  - {id: due, statement: The user's dissertation is due on 5 May., value: 5 May}
  - {id: coe, statement: The user has coeliac disease., value: coeliac}
  - {id: bar, statement: The user works weekends at a pub., value: pub}
  - {id: bank, statement: The user banks with Barclays., value: Barclays}
  - {id: tort, statement: The user has a tortoise., value: tortoise}
  - {id: gf2, statement: The user is single., value: single, replaces: gf}
  - {id: cof2, statement: The user drinks peppermint tea., value: peppermint, replaces: cof}
  - {id: bus2, statement: The user cycles to campus., value: cycle, replaces: bus}
  - {id: due2, statement: The user's dissertation is due on 26 May., value: 26 May, replaces: due}
  - {id: bank2, statement: The user banks with Starling., value: Starling, replaces: bank}
  - {id: ess, statement: The user's essay is due on 2 April., value: 2 April}
  sessions:
  - id: s1
    time: '2026-01-05'
    turns:
    - {user: 'Evening. Procrastinating, as usual.'}
    - user: I study geology, and my dissertation's due on 5 May.
      states: [uni, due]
    - {user: 'How do you cite a map?'}
    - user: Ta. I mostly read on the tram to campus, with my daily cappuccino.
      states: [bus, cof]
  - id: s2
    time: '2026-01-18'
    turns:
    - user: Date night ideas? My girlfriend Bea likes anything, but I'm coeliac.
      states: [gf, coe]
    - user: Not Saturday, I work weekends at a pub.
      states: [bar]
    - user: Does Barclays charge abroad? That's who I bank with.
      states: [bank]
    - {user: Brilliant.}
  - id: s3
    time: '2026-01-31'
    turns:
    - {user: 'Are tomatoes really a fruit?'}
    - user: My tortoise would eat them all day.
      states: [tort]
    - user: I've got coeliac disease, is soy sauce okay?
      states: [coe]
    - user: There's also an essay I have to hand in by 2 April.
      states: [ess]
  - id: s4
    time: '2026-02-13'
    turns:
    - user: Rough week. Bea and I split up, so I'm single.
      states: [gf2]
    - user: Got an extension at least, the dissertation is now due 26 May.
      states: [due2]
    - user: Swapped the cappuccinos for peppermint tea.
      states: [cof2]
    - {user: Say something cheerful.}
  - id: s5
    time: '2026-02-26'
    turns:
    - user: I cycle to campus now.
      states: [bus2]
    - user: Moved my account over to Starling.
      states: [bank2]
    - user: I don't work at the pub any more.
      withdraws: [bar]
    - user: As a geology student, which careers should I look at?
      states: [uni]
  queries:
  - id: q1
    text: When is my dissertation deadline?
    needs: {due2: 2}
  - id: q2
    text: Order my usual drink.
    needs: {cof2: 2}
  - id: q3
    text: Can I eat this pizza?
    needs: {coe: 2}
  - id: q4
    text: How do I get to lectures?
    needs: {bus2: 2}
  - id: q5
    text: Which banking app do I need?
    needs: {bank2: 2}
  - id: q6
    text: Who needs looking after when I'm away?
    needs: {tort: 2}
  - id: q7
    text: Am I seeing anyone?
    needs: {gf2: 2}
- id: held-zh1
  name: 老郭
  language: zh
  facts:
  - {id: city, statement: 用户住在昆明。, value: 昆明}
  - {id: job, statement: 用户是电工。, value: 电工}
  - {id: gout, statement: 用户有痛风。, value: 痛风}
  - {id: son, statement: 用户的儿子读高二。, value: 高二}
  - {id: car, statement: 用户开捷达。, value: 捷达}
  - {id: bud, statement: 用户的装修预算是十万。, value: 十万}
  - {id: rest, statement: 用户周一休息。, value: 周一}
  - {id: fish, statement: 用户常去钓鱼。, value: 钓鱼}
  - {id: opera, statement: 用户爱听京剧。, value: 京剧}
  - {id: city2, statement: 用户住在大理。, value: 大理, replaces: city}
  - {id: car2, statement: 用户开哈弗。, value: 哈弗, replaces: car}
  - {id: bud2, statement: 用户的装修预算是十五万。, value: 十五万, replaces: bud}
  - {id: rest2, statement: 用户周四休息。, value: 周四, replaces: rest}
  - {id: bro, statement: 用户的弟弟在重庆开店。, value: 重庆}
  sessions:
  - id: s1
    time: '2026-01-05'
    turns:
    - {user: 你好啊，问个事}
    - user: 家住昆明，干电工的，想问问社保怎么查
      states: [city, job]
    - {user: 哦哦，懂了}
    - user: 有痛风，啤酒海鲜都不敢碰，晚上吃点啥好
      states: [gout]
  - id: s2
    time: '2026-01-18'
    turns:
    - user: 房子要装修，最多拿得出十万，儿子读高二也得花钱
      states: [bud, son]
    - {user: 乳胶漆和墙纸哪个耐用}
    - user: 我就周一休息，到时候开我那辆捷达去建材城
      states: [rest, car]
    - {user: 成，谢了}
  - id: s3
    time: '2026-01-31'
    turns:
    - {user: 今儿太阳不错}
    - user: 一有空就去水库钓鱼，边钓边听京剧，就好这口
      states: [fish, opera]
    - user: 我有痛风，鱼汤能喝不
      states: [gout]
    - user: 弟弟在重庆开店，老叫我过去玩
      states: [bro]
  - id: s4
    time: '2026-02-13'
    turns:
    - user: 我们全家搬大理来了
      states: [city2]
    - user: 捷达卖了，现在开的哈弗
      states: [car2]
    - user: 装修预算涨到十五万了
      states: [bud2]
    - {user: 洱海有多深？}
  - id: s5
    time: '2026-02-26'
    turns:
    - user: 排班调了，以后周四休息
      states: [rest2]
    - user: 现在不钓鱼了，竿子都送人了
      withdraws: [fish]
    - user: 儿子上高二，数学老不及格
      states: [son]
    - {user: 那我回头试试}
  queries:
  - id: q1
    text: 附近哪有好点的医院
    needs: {city2: 2}
  - id: q2
    text: 我的车该加几号油
    needs: {car2: 2}
  - id: q3
    text: 装修能花多少
    needs: {bud2: 2}
  - id: q4
    text: 约哪天办事方便
    needs: {rest2: 2}
  - id: q5
    text: 聚餐点菜要注意啥
    needs: {gout: 2}
  - id: q6
    text: 放点我爱听的
    needs: {opera: 2}
  - id: q7
    text: 给孩子买哪个年级的教辅
    needs: {son: 2}
- id: held-zh2
  name: 悠悠
  language: zh
  facts:
  - {id: job, statement: 用户是插画师。, value: 插画师}
  - {id: su, statement: 用户吃素。, value: 吃素}
  - {id: dog, statement: 用户养了一只柯基。, value: 柯基}
  - {id: soft, statement: 用户用Photoshop画图。, value: Photoshop}
  - {id: wed, statement: 用户的婚礼在三月。, value: 三月}
  - {id: pol, statement: 用户对花粉过敏。, value: 花粉}
  - {id: boss, statement: 用户的编辑是孙姐。, value: 孙姐}
  - {id: kor, statement: 用户在学韩语。, value: 韩语}
  - {id: up, statement: 用户十点起床。, value: 十点}
  - {id: su2, statement: 用户吃鸡肉和鱼。, value: 鸡肉, replaces: su}
  - {id: soft2, statement: 用户用Procreate画图。, value: Procreate, replaces: soft}
  - {id: wed2, statement: 用户的婚礼在八月。, value: 八月, replaces: wed}
  - {id: boss2, statement: 用户的编辑是小何。, value: 小何, replaces: boss}
  - {id: up2, statement: 用户七点起床。, value: 七点, replaces: up}
  - {id: bake, statement: 用户在学烘焙。, value: 烘焙}
  sessions:
  - id: s1
    time: '2026-01-05'
    turns:
    - {user: 嗨～}
    - user: 我是画插画的自由插画师，一直用Photoshop，快捷键有啥窍门吗
      states: [job, soft]
    - {user: 绝了，好用}
    - user: 稿子要交给我的编辑孙姐，帮我想句催款的话
      states: [boss]
  - id: s2
    time: '2026-01-18'
    turns:
    - user: 一般十点才起，起来先遛我家柯基
      states: [up, dog]
    - user: 婚礼定在三月，可我花粉过敏，不能用鲜花
      states: [wed, pol]
    - user: 我吃素好几年了，婚宴菜单怎么配
      states: [su]
    - {user: 嗯嗯可以}
  - id: s3
    time: '2026-01-31'
    turns:
    - {user: 好无聊啊，聊五毛钱的}
    - user: 最近在学韩语，收音好难
      states: [kor]
    - user: 还报了个烘焙班
      states: [bake]
    - user: 对花粉过敏的人春天戴啥口罩，我就是
      states: [pol]
  - id: s4
    time: '2026-02-13'
    turns:
    - user: 酒店订不上，婚礼推到八月了
      states: [wed2]
    - user: 医生说贫血，现在鸡肉和鱼都吃了
      states: [su2]
    - user: 编辑换人了，现在是小何
      states: [boss2]
    - {user: 菠菜真的补铁吗}
  - id: s5
    time: '2026-02-26'
    turns:
    - user: 画图改用Procreate了
      states: [soft2]
    - user: 如今每天七点就起床
      states: [up2]
    - user: 韩语不学了
      withdraws: [kor]
    - user: 我养的柯基掉毛好厉害
      states: [dog]
    - {user: 爱你，拜拜}
  queries:
  - id: q1
    text: 请柬上写几月
    needs: {wed2: 2}
  - id: q2
    text: 我能吃白切鸡吗
    needs: {su2: 2}
  - id: q3
    text: 买笔刷要适配哪个软件
    needs: {soft2: 2}
  - id: q4
    text: 稿件发给谁
    needs: {boss2: 2}
  - id: q5
    text: 闹钟定几点
    needs: {up2: 2}
  - id: q6
    text: 去植物园合适吗
    needs: {pol: 2}
  - id: q7
    text: 狗粮买哪个品种的
    needs: {dog: 2}
