# Model-written, model-labelled clauses of users, with | between them. See
# resources/judges/statements.py. Only the three top labels are learnt.
lasting:
  about_the_user: >-
    I'm a pharmacist | I live just outside Cork | we've got three kids | my husband is a bus driver |
    I was born in 1988 | my birthday is on 4 June | I work for the water board | I'm left-handed |
    our cat is called Pickle | I drive an old Corolla | I'm in my second year at Leiden |
    my mother lives in Accra | I have type 2 diabetes | I take metformin twice a day |
    I'm colour-blind | my laptop is a ThinkPad | we rent a flat on the fourth floor |
    I speak Polish at home | I'm training for a half marathon in October | my boss is called Henrik |
    I swim on Monday mornings | I'm learning the clarinet | my shirt size is 16 |
    the wedding is on 12 September | our daughter starts school in autumn | I get the tram to work |
    I volunteer at the food bank every other Saturday | my flatmate is vegan |
    we are a team of nine | our office is in Rotterdam | we're on the Business plan |
    our backend is written in Rust | we deploy on Azure | my account manager is Joyce |
    our financial year ends in June | we sell garden furniture | my GP is Dr Amin |
    the mortgage is 1,150 a month | I'm saving for a camper van | my budget for the kitchen is 8k |
    I finish work at half four | been a welder for twenty years | I'm retired |
    the parking space we have is number 12 | my thesis is on river sediment | I use a wheelchair
  preferences: >-
    I prefer trains to planes | I can't stand mushrooms | I don't drink alcohol | I love crime novels |
    my favourite band is Elbow | I'm lactose intolerant | I never fly overnight | tea, never coffee, for me |
    I like my steak rare | I'm not a morning person | I only buy second-hand clothes | we keep kosher |
    I hate phone calls | mornings suit me best for appointments | I always pay by direct debit |
    penicillin gives me a rash | I'd rather have short answers | I support Celtic |
    we usually holiday in Brittany | I'm scared of dogs | horror films are not for me
  standing_requests: >-
    always copy in my assistant | from now on, answer in German | please address me as Dr Shah |
    never schedule anything before ten | in future leave parcels with the neighbour |
    going forward, charge the company card | put our VAT number on every receipt |
    don't ever suggest cruises | use metric units whenever you give a recipe |
    could you always send statements as PDF? | please stop texting me, email only |
    remember that deliveries go to the side gate | make Lyon my default store |
    keep my replies free of emoji | please contact me on WhatsApp in future |
    set my default currency to euros | whenever I book a hotel, ask for a quiet room |
    note for next time that I need a ramp | can you use British spelling from here on? |
    send all future contracts to legal first | sign my emails as Jo | change my home branch to Camden |
    please update my surname to Varga | quote prices without tax as a rule |
    each time I order, skip the cutlery | please write the purchase order number on all my bills
  changes: >-
    we've moved to Ghent | I changed jobs, I'm at Ocado now | I've given up smoking |
    I sold the Corolla and got a Leaf | the class has moved to Wednesdays | I'm no longer vegetarian |
    our new company name is Birchline | my new number ends in 4471 | we switched from Slack to Teams |
    the budget has gone up to 12k | I got promoted to head of sales | we've split up |
    I see a different dentist these days, Dr Kwan | we upgraded to the Pro tier last month |
    the deadline was pushed to 3 March | I've started running instead of cycling | Anita is my manager now
  about_the_user_zh: >-
    我是做幼师的 | 我家在南昌 | 家里有两个孩子 | 我老公是开货车的 | 我是九二年的 | 我生日是六月四号 |
    我在供电局上班 | 我是左撇子 | 我家狗叫豆包 | 我开一辆卡罗拉 | 我在山大读研二 | 我妈住在绵阳 |
    我有高血压 | 每天早上吃一片降压药 | 我的电脑是联想的 | 我们租的房子在六楼 | 我在准备十月的马拉松 |
    我们领导姓郭 | 每周一早上去游泳 | 我在学古筝 | 衬衫我穿XL | 婚礼定在九月十二号 | 女儿今年上初一 |
    平时坐地铁上班 | 室友是回族 | 我们团队一共九个人 | 公司在东莞 | 我们买的是企业版 | 系统部署在阿里云上 |
    我们是做户外家具的 | 房贷每个月五千八 | 装修预算十五万 | 我五点半下班 | 干了二十年电焊了 |
    我已经退休了 | 我的工位在十二楼 | 论文写的是河流泥沙 | 孩子的钢琴老师姓吕 | 老家是河南信阳的
  preferences_zh: >-
    我更喜欢坐火车 | 我受不了榴莲 | 我不喝酒 | 我爱看悬疑小说 | 最喜欢的歌手是李健 | 我乳糖不耐受 |
    红眼航班我从来不坐 | 我只喝绿茶 | 口味偏清淡 | 我不爱接电话 | 我一般用支付宝付款 | 青霉素我过敏 |
    我怕狗 | 恐怖片我是不看的 | 我习惯早起 | 我们家不吃猪肉 | 住酒店喜欢高楼层 | 咖啡只喝美式
  standing_requests_zh: >-
    以后都抄送给我助理 | 从现在起用英文回答 | 请叫我林博士 | 十点之前永远别给我排会 | 今后快递都放驿站 |
    往后一律走公司账户 | 每张收据都要写上税号 | 别再给我推荐邮轮了 | 以后对账单能都发PDF吗？ |
    不要发短信，只用邮件联系我 | 记住送货走侧门 | 把万达店设成我的默认门店 | 回答里不要带表情 |
    每次订酒店都要安静的房间 | 下次起合同先给法务看 | 我的邮件统一署名小何 | 请把我的联系人改成吴芳 |
    报价默认不含税 | 点外卖都不要餐具 | 麻烦以后用微信通知我
  changes_zh: >-
    我们搬到佛山了 | 我跳槽去京东了 | 我把烟戒了 | 旧车卖了，换了辆蔚来 | 课改到周三了 | 我现在不吃素了 |
    公司改名叫青禾了 | 我们从钉钉换成飞书了 | 预算涨到二十万了 | 我升主管了 | 上个月升级成专业版了 |
    截止日期推到三月三号了 | 现在改跑步了 | 现在是何姐带我
request:
  questions: >-
    what's the weather like tomorrow? | how do I descale a kettle | where is my order? |
    when does the pharmacy close? | what did I say my budget was? | who is my account manager? |
    is it safe to reheat rice | which of these is cheaper? | do you deliver on Sundays? |
    what should I cook tonight? | why is my bill so high? | how much is a return to Leeds |
    any ideas for my mum's present? | can I change my booking? | what's my dog called? |
    does this come in blue? | where should we go this weekend? | what is a tracker mortgage |
    which snacks can I have? | what kind of films do I like? | which cheeses are all right for me? |
    what am I not allowed to drink? | where do I work again? | which plan are we on?
  this_once: >-
    book me a table for eight tonight | can you send me last month's statement? | cancel my booking |
    write a birthday message for my aunt | find a plumber near me | translate this into Italian |
    please resend the confirmation | order a pizza | remind me at five to ring the bank |
    make it shorter | give me three options | check the status of ticket 8841 | I need a taxi to the airport |
    I'd like a refund for this one | recommend a film | use the other card this time |
    send this one to my work address | please track parcel 77120 | help me plan a trip to Porto |
    explain that more simply | change it to Friday | I want to return these boots | try again |
    draft a reply to my landlord | please print it in colour | could you email me a copy of the contract?
  escalations: >-
    transfer me to an agent | I want to talk to a real person | put your supervisor on |
    connect me with support | is there anyone I can actually speak to? | escalate this | get your manager |
    live chat please | I'd like to make a complaint | have somebody call me | fix it now
  questions_zh: >-
    明天天气怎么样？ | 水壶怎么除垢 | 我的订单到哪了？ | 药店几点关门？ | 我之前说的预算是多少来着？ |
    我的客户经理是谁？ | 剩饭能再加热吗 | 哪个更便宜？ | 周日送货吗？ | 今晚吃什么好？ | 这个月话费怎么这么高？ |
    给我妈买什么礼物好？ | 能改签吗？ | 我家狗叫什么？ | 有蓝色的吗 | 周末去哪儿玩？ | 什么是等额本息 |
    我能吃哪些零食？ | 我喜欢什么类型的电影？ | 我在哪儿上班来着？ | 我们买的是哪个版本？
  this_once_zh: >-
    帮我订今晚八点的位子 | 上个月的账单能发我一下吗？ | 把预订取消掉 | 给我姑写一段生日祝福 | 找个附近的水管工 |
    翻译成日语 | 请重发一下确认短信 | 点一份披萨 | 五点提醒我给银行打电话 | 再短一点 | 给我三个方案 |
    查一下工单8841 | 我要打车去机场 | 这单我想退款 | 推荐一部电影 | 这次用另一张卡 | 这一件寄到公司 |
    帮我规划一下去大理的行程 | 改成周五 | 再试一次 | 合同麻烦发我一份
  escalations_zh: >-
    给我接客服 | 我要跟真人说话 | 让你们经理来 | 有没有活人？ | 我要投诉 | 找个人给我回电话 | 赶紧处理 | 人工服务
talk:
  courtesy: >-
    hi there | good evening | thanks a lot | cheers, that helps | perfect | sounds good | ok | yes please |
    no thanks | bye for now | sorry for the slow reply | you're a star | got it | haha, true |
    that's all for today | let me think about it | I'll give that a go | fair enough | makes sense | hmm, maybe
  complaints: >-
    that's not right | no, wrong again | you never listen | I've already told you this | this is ridiculous |
    how many times do I have to say it | that's the old one | that is not what I asked for | argh |
    you forgot again | I'm sick of repeating myself | that's out of date | what a waste of time |
    that isn't my name | you've got the wrong address | it still doesn't work | that was my previous one | not that one |
    that's my former employer | that's our previous office | those are our old prices | that's my old car |
    that was our last brand name | this is my ex's number | that's not our business name | that's the wrong firm
  the_moment: >-
    I'm so tired today | it's pouring outside | just had lunch | the train is late again |
    I'm on the bus right now | I've got a bit of a headache | the meeting ran over | I slept badly last night |
    my parcel hasn't arrived | the app keeps crashing this morning | I'm making pasta tonight |
    traffic was awful | I burnt the toast | my phone is about to die | I'm bored | what a week |
    the kids are being loud | I'll do it later | we watched a film yesterday | I have to dash |
    the queue at the bank took ages | I nearly missed my stop | it's freezing in here
  not_the_users: >-
    I read that octopuses have three hearts | apparently it might snow | someone on the radio said rates will fall |
    if I won the lottery I'd buy an island | prices are mad everywhere | imagine living on a boat |
    that ending was a surprise | people say it's overrated | it depends on the day | that looks complicated
  courtesy_zh: >-
    你好呀 | 晚上好 | 多谢 | 太好了，帮大忙了 | 可以 | 行吧 | 嗯嗯 | 不用了 | 先这样，拜拜 | 不好意思回晚了 |
    明白了 | 哈哈哈确实 | 我再想想 | 回头我试试 | 有道理 | 辛苦了
  complaints_zh: >-
    不是这样的 | 又错了 | 你根本没在听 | 我早就告诉过你了 | 太离谱了 | 还要我讲几次 | 那是旧的 | 我问的不是这个 |
    服了 | 你又忘了 | 那都是过去的事了 | 浪费时间 | 那不是我的名字 | 地址搞错了 | 还是不行 | 那是之前那个 |
    那是我原来的单位 | 这是我们早先的办公室 | 那是我以前的车 | 这不是我们的店名 | 这是我们旧的报价
  the_moment_zh: >-
    今天累死了 | 外面下大雨 | 刚吃完午饭 | 地铁又晚点了 | 我正在公交上 | 有点头疼 | 会又拖堂了 | 昨晚没睡好 |
    快递还没到 | 今天早上软件老闪退 | 今晚煮面条 | 路上堵死了 | 手机快没电了 | 好无聊 | 孩子们吵得很 |
    等会儿再弄 | 昨天看了个电影 | 我得走了 | 排队排了半天 | 屋里好冷
  not_the_users_zh: >-
    听说章鱼有三个心脏 | 据说要降温 | 要是中了彩票我就买个岛 | 现在什么都贵 | 那个结局真没想到 |
    网上都说一般 | 这得看情况 | 看着挺复杂的
